import { Menu, Text } from "@mantine/core";
import { ContractIcon } from "@/components/canvas/icons";
import type { ItemKind } from "@/server/graph/contract";
import { AddButton } from "../controls";
import { useForm } from "../form/context";
import { freeName } from "./free-name";

interface KindMenuProps {
  label: string;
  kinds: readonly ItemKind[];
  /** The names that the list's items have. */
  taken: string[];
  /** `name` is the kind, numbered if that is taken. */
  onAdd(kind: string, name: string): void;
}

/** Adds an item to a list whose items come in kinds. */
export function KindMenu({ label, kinds, taken, onAdd }: KindMenuProps) {
  const { readOnly, references } = useForm();
  if (readOnly) return null;

  const add = (kind: string) => onAdd(kind, freeName(kind, taken));

  return (
    <Menu position="bottom-start" width={320}>
      <Menu.Target>
        <AddButton>{label}</AddButton>
      </Menu.Target>
      <Menu.Dropdown>
        {kinds.map(({ kind, title, summary, icon, pro }) => (
          <Menu.Item
            key={kind}
            leftSection={<ContractIcon name={icon} size={18} />}
            disabled={pro && !references.pro}
            onClick={() => add(kind)}
          >
            {title}
            <Text size="xs" c="dimmed">
              {summary} {pro && !references.pro && "It needs the PRO plan."}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
