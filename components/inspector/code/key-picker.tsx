import { ActionIcon, Combobox, useCombobox } from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import type { FieldScope } from "../form/context";
import classes from "./code.module.css";
import { PlaceOption, searchPlaces } from "./place-option";
import { placesIn } from "./places";

export function KeyPicker({ scope, onPick }: { scope(): FieldScope; onPick(path: string): void }) {
  const [search, setSearch] = useState("");
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: () => setSearch(""),
  });
  const { dropdownOpened, selectFirstOption } = combobox;
  const places = dropdownOpened ? searchPlaces(placesIn(scope()), search) : [];

  useEffect(() => {
    if (dropdownOpened) selectFirstOption();
  }, [dropdownOpened, search, selectFirstOption]);

  return (
    <Combobox
      store={combobox}
      width={340}
      position="bottom-end"
      shadow="md"
      keepMounted={false}
      classNames={{ option: classes.option }}
      onOptionSubmit={(path) => {
        combobox.closeDropdown();
        onPick(path);
      }}
    >
      <Combobox.Target withAriaAttributes={false}>
        {/* From the keyboard, completion does this job, so Tab goes straight to the next field. */}
        <ActionIcon
          aria-label="Insert a key"
          title="Insert a key (Ctrl+Space)"
          tabIndex={-1}
          className={classes.picker}
          variant="subtle"
          color="gray"
          size={22}
          onClick={() => combobox.toggleDropdown()}
        >
          <IconBraces size={14} />
        </ActionIcon>
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          aria-label="Search the keys"
          placeholder="Search the keys"
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <Combobox.Options mah={300} style={{ overflowY: "auto" }}>
          {places.map((place) => (
            <Combobox.Option key={place.path} value={place.path}>
              <PlaceOption place={place} />
            </Combobox.Option>
          ))}
          {places.length === 0 && <Combobox.Empty>No key in scope has that name.</Combobox.Empty>}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
