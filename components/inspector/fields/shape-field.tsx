import { IconFilter, IconSparkles, IconX } from "@tabler/icons-react";
import { useState } from "react";
import { requireOnly } from "@/server/graph/loosen-shape";
import { readOfBody } from "@/server/graph/read-paths";
import { sameValue } from "@/server/graph/same-value";
import { AddButton, ModeSwitch } from "../controls";
import { FieldFrame } from "../field-frame";
import { type FieldProps, useForm } from "../form/context";
import classes from "./fields.module.css";
import { HeldJson } from "./held-json";
import { InferDialog } from "./infer-dialog";
import { asSchema, schemaTypeOf } from "./schema-edits";
import { PropertyRows, SchemaDetails, TypeSelect } from "./schema-rows";

type Mode = "fields" | "schema";

const MODES: { value: Mode; label: string }[] = [
  { value: "fields", label: "Fields" },
  { value: "schema", label: "JSON Schema" },
];

const NO_FIELDS = { type: "object", properties: {} };

export function ShapeField({ placed, field }: FieldProps<"shape">) {
  const { set, hold, texts, lastRun, problems, analysis } = useForm();
  const { path, value, group } = placed;
  const [chosen, choose] = useState<Mode>(path in texts ? "schema" : "fields");
  const [inferring, setInferring] = useState(false);
  const schema = asSchema(value ?? NO_FIELDS);
  const change = (shape: typeof value) => set(path, shape);
  const received = lastRun?.input.receiver === group.receiver?.id ? lastRun?.input.body : undefined;
  const isStrict = problems.some((problem) => problem.code === "strict_shape" && problem.field === path);
  const read = isStrict ? readOfBody(analysis) : undefined;

  function switchTo(mode: Mode) {
    choose(mode);
    hold(path, undefined);
  }

  const tools = (
    <>
      <AddButton leftSection={<IconSparkles size={13} />} onClick={() => setInferring(true)}>
        Infer from a sample
      </AddButton>
      {value !== undefined && (
        <AddButton
          ml="auto"
          color="gray"
          c="dimmed"
          leftSection={<IconX size={13} />}
          onClick={() => change(undefined)}
        >
          Clear
        </AddButton>
      )}
    </>
  );

  function editor() {
    if (chosen === "schema") {
      return (
        <HeldJson
          path={path}
          label={field.label}
          placeholder='{ "type": "object" }'
          value={value}
          onChange={change}
        />
      );
    }
    return (
      <>
        <TypeSelect label={`Type of ${field.label}`} schema={schema} onChange={change} />
        <SchemaDetails schema={schema} onChange={change} />
      </>
    );
  }

  return (
    <FieldFrame
      placed={placed}
      tools={<ModeSwitch label={`Edit ${field.label} as`} modes={MODES} value={chosen} onChange={switchTo} />}
    >
      {chosen === "fields" && schemaTypeOf(schema) === "object" ? (
        <PropertyRows
          schema={schema}
          tools={tools}
          onChange={(shape) => change(sameValue(shape, NO_FIELDS) ? undefined : shape)}
        />
      ) : (
        <>
          {editor()}
          <div className={classes.row}>{tools}</div>
        </>
      )}
      {read && read.fields.size > 0 && (
        <AddButton leftSection={<IconFilter size={13} />} onClick={() => change(requireOnly(schema, read))}>
          Require only what is read
        </AddButton>
      )}
      {inferring && (
        <InferDialog
          current={value}
          ofPayload={group.receiver !== undefined}
          received={received}
          onClose={() => setInferring(false)}
          onInfer={(shape) => {
            setInferring(false);
            change(shape);
          }}
        />
      )}
    </FieldFrame>
  );
}
