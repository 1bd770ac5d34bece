// A TypeScript program over texts that we supply, so that it never looks at the disk by itself.
import ts from "typescript";
import type { Diagnostic, Place } from "../../diagnostics/index.ts";
import { isJavaScript } from "./javascript.ts";
import { compilerOptions } from "./options.ts";

/** Paths that no file on disk has. */
export const LIBRARY_PATH = "/drupe:library/library.d.ts";
export const RUNTIME_FOLDER = "/drupe:runtime/";

export interface Sources {
  read(path: string): string | undefined;
  /** The path of the module that an import names. */
  resolve(specifier: ts.StringLiteralLike, importer: ts.SourceFile): string | undefined;
  /** Whether the types in JavaScript's comments are wanted. */
  readonly readsComments?: boolean;
  /** Sees each file before the checker does. */
  parse?(path: string, parse: (suffix?: string) => ts.SourceFile): ts.SourceFile;
}

let library: ts.SourceFile | undefined;

export function createProgram(
  roots: readonly string[],
  sources: Sources,
  extra: ts.CompilerOptions = {},
): ts.Program {
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, lib: undefined }, "/");
  const host: ts.CompilerHost = {
    getSourceFile(path, settings) {
      const text = sources.read(path);
      if (text === undefined) return undefined;
      const jsDocParsingMode =
        sources.readsComments && isJavaScript(path)
          ? ts.JSDocParsingMode.ParseAll
          : ts.JSDocParsingMode.ParseNone;
      const parse = (suffix = ""): ts.SourceFile =>
        ts.createSourceFile(
          path,
          text + suffix,
          { ...(settings as ts.CreateSourceFileOptions), jsDocParsingMode },
          true,
        );
      if (path === LIBRARY_PATH) return (library = library?.text === text ? library : parse());
      return sources.parse ? sources.parse(path, parse) : parse();
    },
    resolveModuleNameLiterals: (specifiers, _path, _redirect, _options, importer) =>
      specifiers.map((specifier) => {
        const path = sources.resolve(specifier, importer);
        const extension = path?.endsWith(".d.ts") ? ts.Extension.Dts : ts.Extension.Ts;
        return { resolvedModule: path === undefined ? undefined : { resolvedFileName: path, extension } };
      }),
    resolveTypeReferenceDirectiveReferences: (references) =>
      references.map(() => ({ resolvedTypeReferenceDirective: undefined })),
    getDefaultLibFileName: () => LIBRARY_PATH,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
    fileExists: () => false,
    readFile: () => undefined,
    writeFile: () => {},
  };
  return ts.createProgram(roots, { ...options, allowJs: true, ...extra }, host);
}

function placeIn(file: ts.SourceFile, start: number, length: number): Place {
  const { line, character } = file.getLineAndCharacterOfPosition(start);
  const text = file.text.slice(start - character, file.getLineEndOfPosition(start));
  return { file: file.fileName, line: line + 1, column: character + 1, length, text };
}

export function placeOf(node: ts.Node): Place {
  return placeIn(node.getSourceFile(), node.getStart(), node.getWidth());
}

export function fromTypeScript({
  code,
  file,
  start = 0,
  length = 1,
  messageText,
}: ts.Diagnostic): Diagnostic {
  const message = ts.flattenDiagnosticMessageText(messageText, "\n");
  return { code: `TS${code}`, message, place: file && placeIn(file, start, length) };
}

/** The modules that run before `file` does, in order. TypeScript drops an import of which no value is used. */
export function dependenciesOf(
  file: ts.SourceFile,
  checker: ts.TypeChecker,
  used: Pick<ReadonlySet<ts.Node>, "has">,
): ts.SourceFile[] {
  const runs = (node: ts.Statement): node is ts.ImportDeclaration | ts.ExportDeclaration => {
    if (ts.isImportDeclaration(node)) return !node.importClause || used.has(node);
    if (!ts.isExportDeclaration(node) || node.isTypeOnly) return false;
    const clause = node.exportClause;
    return !clause || !ts.isNamedExports(clause) || !clause.elements.every(({ isTypeOnly }) => isTypeOnly);
  };
  return file.statements.filter(runs).flatMap(({ moduleSpecifier }) => {
    const module = moduleSpecifier && checker.getSymbolAtLocation(moduleSpecifier);
    return module?.declarations?.filter(ts.isSourceFile) ?? [];
  });
}

/** Each module after those that it imports, as ES modules run. */
export function inRunningOrder<T>(roots: readonly T[], enter: (file: T) => T[]): T[] {
  const seen = new Set<T>();
  const order: T[] = [];
  const visit = (file: T): void => {
    if (seen.has(file)) return;
    seen.add(file);
    enter(file).forEach(visit);
    order.push(file);
  };
  roots.forEach(visit);
  return order;
}
