import { Text } from "@mantine/core";
import { add, defaultPlacement } from "../actions";
import { typeChoices } from "../choices";
import { SearchList } from "../search-list";
import { useEditor, useSession } from "../session";

export function CataloguePanel() {
  const session = useSession();
  const document = useEditor((state) => state.document);
  return (
    <SearchList
      label="Search the catalogue"
      choices={typeChoices(session.contracts, document)}
      draggable
      onPick={(type) => add(session, type, defaultPlacement(session))}
    >
      <Text size="xs" c="dimmed" px={14} pb={4}>
        Click one to add it after the selected node, or drag it onto a link, a <b>+</b> or the canvas.
      </Text>
    </SearchList>
  );
}
