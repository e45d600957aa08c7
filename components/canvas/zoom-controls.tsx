import { ActionIcon, Tooltip, UnstyledButton } from "@mantine/core";
import { IconFocusCentered, IconMinus, IconPlus, type Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import classes from "./canvas.module.css";
import type { Scene } from "./scene";
import { zoomedBy } from "./viewport";

export const ZOOM_STEP = 1.25;

interface CanvasButtonProps {
  label: string;
  icon: Icon;
  disabled?: boolean;
  onClick(): void;
}

export function CanvasButton({ label, icon: ButtonIcon, ...props }: CanvasButtonProps) {
  return (
    <Tooltip label={label} openDelay={400}>
      <ActionIcon className={classes.button} variant="subtle" color="gray" aria-label={label} {...props}>
        <ButtonIcon size={17} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  );
}

export function ZoomControls({ scene, children }: { scene: Scene; children: ReactNode }) {
  const scale = useStore(scene.store, (state) => state.view.scale);
  const zoom = (factor: number) => () => scene.look((view) => zoomedBy(view, factor));
  const percent = `${Math.round(scale * 100)}%`;
  return (
    <div className={classes.controls}>
      <div>
        <CanvasButton label="Zoom out" icon={IconMinus} onClick={zoom(1 / ZOOM_STEP)} />
        <UnstyledButton
          className={classes.scale}
          aria-label={`${percent}: reset zoom`}
          onClick={zoom(1 / scale)}
        >
          {percent}
        </UnstyledButton>
        <CanvasButton label="Zoom in" icon={IconPlus} onClick={zoom(ZOOM_STEP)} />
        <CanvasButton label="Fit to view" icon={IconFocusCentered} onClick={() => scene.fit()} />
      </div>
      {children && <div>{children}</div>}
    </div>
  );
}
