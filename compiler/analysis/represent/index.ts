// Chooses a form for every value and object from what flow analysis found, and writes the program as low IR.
import { DATA_START } from "../../../linker/memory-map.ts";
import type { DebugInfo } from "../../contract/debug-info.ts";
import { FaultAt } from "../../diagnostics/fault.ts";
import type { Flow } from "../flow/index.ts";
import type { NativeSignature } from "../hir/hir.ts";
import type { LirFunction, LirProgram } from "../../optimise/lir/lir.ts";
import { Program } from "./context.ts";
import { DebugBuild } from "./debug/index.ts";
import { FunctionTranslator } from "./function.ts";
import { entryTo } from "./native.ts";

export function represent(flow: Flow): LirProgram & { readonly debugInfo?: DebugInfo } {
  const program = new Program(flow);
  const debug = flow.analysis.program.debug && new DebugBuild(program, flow.analysis.program.debug);
  const helper = (
    symbol: "allocate" | "remainder" | "toInt32",
    result: NativeSignature["result"],
    ...parameters: NativeSignature["parameters"]
  ): LirFunction => entryTo(program, [flow.helpers[symbol]], { symbol, parameters, result }, false);
  const helpers = {
    allocate: helper("allocate", "int", "int"),
    remainder: helper("remainder", "double", "double", "double"),
    toInt32: helper("toInt32", "int", "double"),
  };
  const stringHelpers = flow.stringHelpers && {
    concat3: program.signatureOf(flow.stringHelpers.concat3).fn,
    appendUnit: program.signatureOf(flow.stringHelpers.appendUnit).fn,
    extendText: program.signatureOf(flow.stringHelpers.extendText).fn,
    copyText: program.signatureOf(flow.stringHelpers.copyText).fn,
  };
  entryTo(program, flow.startUp, { symbol: "main", parameters: [], result: "void" }, true);
  for (const [{ signature }, instance] of flow.exports) entryTo(program, [instance], signature, true);
  for (const [instance, signature] of program.signatures) {
    flow.analysis.options.tick?.();
    const translator = new FunctionTranslator(program, instance, signature);
    try {
      translator.translate();
    } catch (cause) {
      throw new FaultAt(translator.site, cause);
    }
  }

  const debugInfo = debug?.describe();
  program.constants.fillShapeTable();
  const data = program.data.finish();
  return {
    functions: program.functions,
    data,
    dataStart: DATA_START,
    mutableDataEnd: program.data.startOf("constants").address,
    allocationRuns: program.allocationRuns.address,
    helpers,
    stringHelpers,
    debugInfo: debugInfo?.(),
  };
}
