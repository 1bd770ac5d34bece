// What a debug build adds: it keeps every variable and field, and tells the debugger where each lies, and in what form.
import type {
  DebugInfo,
  DebugSource,
  FieldLayout,
  Form,
  Location,
  ShapeLayout,
} from "../../../contract/debug-info.ts";
import type { Global, Shape } from "../../flow/heap.ts";
import { isRuntimeFile } from "../../flow/instance.ts";
import { isNothing, type Type } from "../../flow/types.ts";
import { parseKey } from "../../hir/keys.ts";
import { Code, type Program, runtimeSite } from "../context.ts";
import { convert } from "../convert.ts";
import { placeOf } from "../globals.ts";
import { unit } from "../reps.ts";
import { ShadowStack } from "./shadow-stack.ts";

/** To be called once the image's data has its addresses. */
type Later<Result> = () => Result;
import type { ElementForm } from "../shapes.ts";

const describeElements = ({ rep, width }: ElementForm): ShapeLayout["elements"] => ({
  form: rep as Form,
  byte: width === "u8" || width === "s8" ? width : undefined,
});

export class DebugBuild {
  private readonly stack: ShadowStack;
  private readonly globals: Global[];
  /** Only constants are made with it. */
  private readonly code: Code;

  /** Make this before any code is written. */
  constructor(
    private readonly program: Program,
    private readonly source: DebugSource,
  ) {
    const { analysis, startUp } = program.flow;
    this.stack = program.shadowStack = new ShadowStack(program.data, source.statements.length);
    this.code = new Code(program, {
      name: "",
      site: runtimeSite(""),
      parameters: [],
      result: undefined,
      blocks: [],
    });
    const named = [...source.modules.values()]
      .flat()
      .flatMap(({ global }) => analysis.globals.get(global) ?? []);
    this.globals = named.filter(({ type }) => !isNothing(type));
    // What nothing reads is not stored. The debugger may read anything, so it counts as a reader at start-up.
    const [start] = startUp[0].livePoints;
    for (const cell of [...this.globals, ...analysis.shapes.flatMap(({ fields }) => [...fields.values()])])
      cell.watch(start);
  }

  /** Call this once all the code has been written. It adds to the image's data. */
  describe(): Later<DebugInfo> {
    const { program, source, stack } = this;
    stack.finish(program);
    const globals = this.globals.map((global) => [global.name, this.locate(global)] as const);
    const shapes = program.flow.analysis.shapes.map(
      (shape) => [program.shapes.headerOf(shape), this.layOut(shape)] as const,
    );
    return () => ({
      statements: source.statements,
      modules: source.modules,
      points: stack.points,
      globals: new Map(globals.map(([name, location]) => [name, location()])),
      shapes: new Map(shapes.map(([header, layout]) => [header, layout()])),
      control: stack.control.address,
      stack: stack.frames.address,
      bells: stack.bells.address,
      pins: stack.pins.address,
    });
  }

  private constant(type: Type): Later<Location> {
    const node = convert(this.code, unit(type), "tagged");
    return () => ({ word: node.op === "const" ? node.value : 0 });
  }

  private locate(global: Global): Later<Location> {
    const rep = this.program.globalRep(global);
    if (rep === "unit") return this.constant(global.type);
    const { item } = placeOf(this.code, global, rep);
    return () => ({ form: rep as Form, offset: item.address });
  }

  private layOut(shape: Shape): Later<ShapeLayout> {
    const { shapes } = this.program;
    const slots = [...shapes.layoutOf(shape).slots].filter(([field]) => !isNothing(field.type));
    const fields = slots.map(([field, { rep, offset, stamp }]): Later<FieldLayout> => {
      const location =
        rep === "unit" ? this.constant(field.type) : (): Location => ({ form: rep as Form, offset });
      return () => ({ ...parseKey(field.key), location: location(), stamp });
    });
    return () => ({
      fields: fields.map((field) => field()),
      elements: shape.elements && describeElements(shapes.elementForm(shape)),
      code: shape.code && { name: shape.code.name, isLibrary: isRuntimeFile(shape.code.file) },
    });
  }
}
