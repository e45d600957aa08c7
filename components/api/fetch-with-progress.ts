/** Hears what share of a request's body has been sent, from 0 to 1. */
export type OnSent = (share: number) => void;

/** `fetch` can't tell how much of a body has been sent. */
export function fetchWithProgress(onSent: OnSent) {
  return (url: RequestInfo | URL, init: RequestInit = {}) =>
    new Promise<Response>((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", String(url));
      new Headers(init.headers).forEach((value, name) => request.setRequestHeader(name, value));
      request.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
      request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
      request.onerror = () => reject(new Error("The connection was lost."));
      request.send(String(init.body));
    });
}
