// `#private` members. Each is a field of the very object that has it, methods and accessors too.
//
// A class that is evaluated many times has distinct private names each time. So an instance keeps those members in a
// linked list of records, one for each evaluation of the class whose constructor has run on it.
import ts from "typescript";
import { CALLEE, type Key, type Reg, typeError } from "../../analysis/hir/hir.ts";
import { hiddenKey, parseKey, PROTOTYPE } from "../../analysis/hir/keys.ts";
import { isMethod } from "./class-syntax.ts";
import type { Context } from "./context.ts";
import { idOf } from "./functions.ts";
import type { Reference } from "./references.ts";
import { declaringClassOf, isPrivate, isStatic, mayRepeat } from "./syntax.ts";
import { readVariable } from "./variables.ts";

const OWNER = hiddenKey("owner");
const NEXT = hiddenKey("next");

const recordsKeyOf = (cx: Context, type: ts.ClassLikeDeclaration): Key =>
  hiddenKey(`records # ${idOf(cx, type)}`);

export function privateKeyOf(cx: Context, member: ts.ClassElement): Key {
  const key = cx.names.keyOf(member.name!)!;
  if (!isMethod(member)) return key;
  const role = ts.isGetAccessor(member) ? "get" : ts.isSetAccessor(member) ? "set" : "method";
  return hiddenKey(`${role} ${parseKey(key).name}`);
}

/** Where the prototype keeps a private method, for the constructor to copy. */
export const originalKeyOf = (cx: Context, member: ts.ClassElement): Key =>
  hiddenKey(`original ${parseKey(privateKeyOf(cx, member)).name}`);

export const privateMethodsOf = (type: ts.ClassLikeDeclaration): ts.ClassElement[] =>
  type.members.filter((member) => isMethod(member) && isPrivate(member) && !isStatic(member));

/** Overloads of a method are left out. */
const membersOf = (type: ts.ClassLikeDeclaration): ts.ClassElement[] =>
  type.members.filter(
    (member) => isPrivate(member) && (isMethod(member) || ts.isPropertyDeclaration(member)),
  );

const membersNamed = (name: ts.PrivateIdentifier): ts.ClassElement[] =>
  membersOf(declaringClassOf(name)!).filter(
    (member) => (member.name as ts.PrivateIdentifier).text === name.text,
  );

/** The head of an object's list of records. False ends the list. */
function firstRecordOf(cx: Context, at: ts.Node, type: ts.ClassLikeDeclaration, object: Reg): Reg {
  const { code } = cx;
  const place = { object, key: recordsKeyOf(cx, type) };
  return code.choose(
    at,
    code.emit(at, { op: "has", ...place }),
    () => code.emit(at, { op: "get", ...place }),
    () => code.constant(at, false),
  );
}

/** The object or record that holds `member` for `object`. If there is none, it is `false`, on which any access throws. */
function holderOf(cx: Context, at: ts.Node, member: ts.ClassElement, object: Reg, maker?: Reg): Reg {
  const { code } = cx;
  const type = member.parent as ts.ClassLikeDeclaration;
  if (!mayRepeat(type)) return object;
  const right = maker ?? readVariable(cx, at, cx.scopes.bindingOf(type));
  const isMaker = (left: Reg): Reg => code.emit(at, { op: "same", left, right });
  if (isStatic(member))
    return code.choose(
      at,
      isMaker(object),
      () => object,
      () => code.constant(at, false),
    );
  const record = firstRecordOf(cx, at, type, object);
  const [search, end] = [code.enter(at), code.newLabel()];
  code.guard(at, record, end);
  code.leaveIf(at, isMaker(code.emit(at, { op: "get", object: record, key: OWNER })), end);
  code.emit(at, { op: "get", object: record, key: NEXT }, record);
  code.jump(at, search);
  code.start(end);
  return record;
}

function hasMember(cx: Context, at: ts.Node, member: ts.ClassElement, object: Reg, maker?: Reg): Reg {
  return cx.code.emit(at, {
    op: "has",
    object: holderOf(cx, at, member, object, maker),
    key: privateKeyOf(cx, member),
  });
}

/** `#name in object`. */
export const hasPrivateName = (cx: Context, name: ts.PrivateIdentifier, object: Reg): Reg =>
  hasMember(cx, name, membersNamed(name)[0], object);

/** `object.#name`. */
export function privateMember(cx: Context, name: ts.PrivateIdentifier, object: Reg): Reference {
  const { code } = cx;
  const members = membersNamed(name);
  const placeOf = (member: ts.ClassElement): { object: Reg; key: Key } => ({
    object: holderOf(cx, name, member, object),
    key: privateKeyOf(cx, member),
  });
  const load = (member: ts.ClassElement): Reg => code.emit(name, { op: "get", ...placeOf(member) });
  const run = (accessor: ts.ClassElement | undefined, role: string, args: Reg[]): Reg =>
    accessor
      ? code.emit(name, { op: "call", callee: load(accessor), receiver: object, args })
      : code.fail(name, typeError(`'${name.text}' was defined without a ${role}`));
  const [member] = members;
  if (ts.isAccessor(member))
    return {
      read: () => run(members.find(ts.isGetAccessor), "getter", []),
      write: (value) => void run(members.find(ts.isSetAccessor), "setter", [value]),
    };
  return {
    read: () => load(member),
    write: (value) =>
      isMethod(member)
        ? void code.fail(name, typeError(`Private method '${name.text}' is not writable`))
        : code.effect(name, { op: "set", ...placeOf(member), value }),
  };
}

/** In a constructor: gives `receiver` the private methods, and gives back what is to hold the private fields. */
export function startPrivateMembers(cx: Context, type: ts.ClassLikeDeclaration, receiver: Reg): Reg {
  const { code } = cx;
  const first = membersOf(type).find((member) => !isStatic(member));
  if (!first) return receiver;
  if (cx.replacement !== undefined) {
    // A parent's constructor may give back an object that has been here before.
    code.when(first, cx.replacement, () =>
      code.when(first, hasMember(cx, first, first, receiver, CALLEE), () =>
        code.fail(first, typeError(`Cannot initialize ${first.name!.getText()} twice on the same object`)),
      ),
    );
  }
  const object = mayRepeat(type) ? addRecord(cx, type, receiver) : receiver;
  for (const method of privateMethodsOf(type)) {
    const prototype = code.emit(method, { op: "get", object: CALLEE, key: PROTOTYPE });
    const value = code.emit(method, { op: "get", object: prototype, key: originalKeyOf(cx, method) });
    code.effect(method, { op: "define", object, key: privateKeyOf(cx, method), value });
  }
  return object;
}

function addRecord(cx: Context, type: ts.ClassLikeDeclaration, object: Reg): Reg {
  const parts = [
    { key: OWNER, value: CALLEE },
    { key: NEXT, value: firstRecordOf(cx, type, type, object) },
  ];
  const value = cx.code.emit(type, { op: "object", site: cx.code.site(type.members), parts });
  cx.code.effect(type, { op: "define", object, key: recordsKeyOf(cx, type), value });
  return value;
}
