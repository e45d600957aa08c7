/** Counts the branches of a walk that can go on, so that it knows when all of them wait. */
export class Branches {
  private active = 1;

  constructor(
    /** Called each time that a branch stops, with the number that haven't. */
    private readonly onStop: (active: number) => void,
    private readonly oneAtATime = false,
  ) {}

  get idle(): boolean {
    return this.active === 0;
  }

  /** Stops this branch until `wake` is called, which may be never. */
  suspend<Result>(start?: (wake: (result: Result) => void) => void): Promise<Result> {
    return new Promise((resolve) => {
      start?.((result) => {
        this.active++;
        resolve(result);
      });
      this.onStop(--this.active);
    });
  }

  /** Runs tasks at once. The last to finish carries on as the branch that forked. A task must not throw. */
  fork(tasks: (() => Promise<void>)[]): Promise<void> {
    const [only] = tasks;
    if (tasks.length <= 1) return only?.() ?? Promise.resolve();
    if (this.oneAtATime) return tasks.reduce((earlier, task) => earlier.then(task), Promise.resolve());

    let unfinished = tasks.length;
    this.active += tasks.length - 1;
    return new Promise((resolve, reject) => {
      const finished = () => (--unfinished === 0 ? resolve() : this.onStop(--this.active));
      for (const task of tasks) task().then(finished, reject);
    });
  }
}
