// A function of the standard library converts each argument to the type that its parameter declares, as the standard
// has it do. So the library is written for numbers and strings, and takes anything.
import ts from "typescript";
import { DEFINED, Kind, NOT_NULLISH, OBJECTS, type Reg, THIS, typeError } from "../../analysis/hir/hir.ts";
import { runtimeKey } from "../../analysis/hir/keys.ts";
import { callHook, type Context } from "./context.ts";
import { hasTag } from "./native.ts";
import { isStatic, parametersOf } from "./syntax.ts";
import { bindingDeclaredBy, readVariable, registerOf } from "./variables.ts";

function convert(cx: Context, at: ts.Node, type: ts.Type, value: Reg): Reg {
  const { code, types } = cx;
  const kinds = types.kindsOfType(type) & DEFINED;
  if (kinds === Kind.Number) return code.emit(at, { op: "unary", operator: "plus", value });
  if (kinds === Kind.String) return code.emit(at, { op: "text", value });
  if (types.isFunction(type))
    code.effect(at, {
      op: "expect",
      value,
      kinds: Kind.Function,
      message: "{} is not a function",
      error: "TypeError",
    });
  return value;
}

export function convertArgument(cx: Context, parameter: ts.ParameterDeclaration, value: Reg): Reg {
  const type = cx.types.typeOf(parameter);
  const converted = (): Reg => convert(cx, parameter, type, value);
  if (!parameter.initializer && !(cx.types.kindsOfType(type) & Kind.Undefined)) return converted();
  const kinds = cx.types.kindsOfType(type) & DEFINED;
  const isConverted = kinds === Kind.Number || kinds === Kind.String || cx.types.isFunction(type);
  return isConverted
    ? cx.code.choose(parameter, cx.code.is(parameter, value, DEFINED), converted, () => value)
    : value;
}

/** The methods of a class with the tag `@branded` take only its own instances. */
function checkBrand(cx: Context, node: ts.SignatureDeclaration): void {
  const holder = node.parent;
  if (
    !ts.isClassElement(node) ||
    ts.isConstructorDeclaration(node) ||
    isStatic(node) ||
    !ts.isClassDeclaration(holder) ||
    !hasTag(holder, "branded")
  )
    return;
  const type = readVariable(cx, node, bindingDeclaredBy(cx, holder));
  const message = `Method ${holder.name!.text}.prototype.${node.name!.getText()} called on incompatible receiver`;
  cx.code.failUnless(node, cx.code.emit(node, { op: "instanceOf", value: THIS, type }), typeError(message));
}

/**
 * A string's methods take the text of any value, and an array's take any value as an object. Those of a number or a
 * boolean need one, or its wrapper.
 */
export function convertReceiver(cx: Context, node: ts.SignatureDeclaration): void {
  const { code } = cx;
  const declared = node.parameters.find((each) => !parametersOf(node).includes(each));
  if (!declared) return checkBrand(cx, node);
  const type = cx.types.typeOf(declared);
  const kinds = /^Array(Like)?$/.test(type.getSymbol()?.name ?? "") ? OBJECTS : cx.types.kindsOfType(type);
  if (kinds !== OBJECTS && kinds !== Kind.String && kinds !== Kind.Number && kinds !== Kind.Boolean) return;
  const expect = (value: Reg, wanted: number): Reg => {
    const message = "a method was called on {}";
    code.effect(node, { op: "expect", value, kinds: wanted, message, error: "TypeError" });
    return value;
  };
  const converted = (): Reg => {
    expect(THIS, NOT_NULLISH);
    if (kinds === Kind.String) return code.emit(node, { op: "text", value: THIS });
    if (kinds === OBJECTS) return callHook(cx, node, "toObject", THIS);
    return expect(code.emit(node, { op: "get", object: THIS, key: runtimeKey("$primitive") }), kinds);
  };
  const receiver = registerOf(cx, cx.scopes.receiverOf(node as ts.FunctionLikeDeclaration));
  code.move(
    node,
    code.choose(node, code.is(node, THIS, kinds), () => THIS, converted),
    receiver,
  );
}
