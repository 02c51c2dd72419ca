// Writes the declarations of `deno doc --json` as text. Parameters lose their names, which no caller depends on.

/** A node of that JSON. Its fields depend on its `kind`, and Deno leaves out those that are empty. */
// deno-lint-ignore no-explicit-any
export type DocNode = Record<string, any>;

const list = (nodes: DocNode[] | undefined, show: (node: DocNode) => string, between = ", "): string =>
  (nodes ?? []).map(show).join(between);

/** Whether a declaration, a member or a module is left out of the compatibility promise. */
export function isInternal(doc: DocNode | undefined): boolean {
  return doc?.tags?.some((tag: DocNode) => tag.kind === "internal") ?? false;
}

function type(node: DocNode | undefined): string {
  const { kind = "keyword", value = "unknown" } = node ?? {};
  switch (kind) {
    case "keyword":
      return value;
    case "this":
      return "this";
    case "literal":
      return JSON.stringify(value[value.kind]) ?? node!.repr;
    case "typeRef":
      return value.typeName + (value.typeParams?.length ? `<${list(value.typeParams, type)}>` : "");
    case "union":
      return list(value, type, " | ");
    case "intersection":
      return list(value, type, " & ");
    case "array":
      return value.kind === "union" ? `(${type(value)})[]` : `${type(value)}[]`;
    case "tuple":
      return `[${list(value, type)}]`;
    case "rest":
      return `...${type(value)}`;
    case "optional":
      return `${type(value)}?`;
    case "parenthesized":
      return `(${type(value)})`;
    case "typeOperator":
      return `${value.operator} ${type(value.tsType)}`;
    case "typeQuery":
      return `typeof ${value}`;
    case "indexedAccess":
      return `${type(value.objType)}[${type(value.indexType)}]`;
    case "typePredicate":
      return `is ${type(value.type)}`;
    case "fnOrConstructor":
      return `${parameters(value)} => ${type(value.tsType)}`;
    case "typeLiteral":
      return `{ ${members(value).join("; ")} }`;
    default:
      throw new TypeError(`Cannot list a type of the kind "${kind}": add a case for it`);
  }
}

function typeParameters({ typeParams }: DocNode): string {
  const show = ({ name, constraint, default: fallback }: DocNode) =>
    name + (constraint ? ` extends ${type(constraint)}` : "") + (fallback ? ` = ${type(fallback)}` : "");
  return typeParams?.length ? `<${list(typeParams, show)}>` : "";
}

function parameters(callable: DocNode): string {
  const show = ({ kind, left, optional, tsType = left?.tsType }: DocNode) =>
    (kind === "rest" ? "..." : kind === "assign" || optional ? "optional " : "") + type(tsType);
  return `${typeParameters(callable)}(${list(callable.params, show)})`;
}

function members(def: DocNode): string[] {
  const shown = (nodes: DocNode[] = []) => nodes.filter((node) => !node.accessibility && !isInternal(node.jsDoc));
  const head = ({ name, kind, isStatic, readonly, optional }: DocNode) =>
    [isStatic && "static", readonly && "readonly", /^[gs]etter$/.test(kind) && kind.slice(0, 3), name]
      .filter(Boolean).join(" ") + (optional ? "?" : "");
  const call = (node: DocNode) => `${parameters(node)}: ${type(node.returnType ?? node.tsType)}`;
  return [
    ...shown(def.constructors).map((node) => `constructor${parameters(node)}`),
    ...shown(def.properties).map((node) => `${head(node)}: ${type(node.tsType)}`),
    ...shown(def.methods).map((node) => head(node) + call(node.functionDef ?? node)),
    ...shown(def.callSignatures).map(call),
    ...shown(def.indexSignatures).map((node) =>
      `[${list(node.params, (key) => type(key.tsType))}]: ${type(node.tsType)}`
    ),
  ];
}

/** A line for a declaration, and then an indented one for each of its members. */
export function signatures(name: string, { kind, def }: DocNode): string[] {
  const title = name + typeParameters(def);
  switch (kind) {
    case "variable":
      return [`const ${name}: ${type(def.tsType)}`];
    case "function":
      return [`function ${name}${parameters(def)}: ${type(def.returnType)}`];
    case "typeAlias":
      return [`type ${title} = ${type(def.tsType)}`];
    case "class":
    case "interface": {
      const bases = kind === "class" ? def.extends : list(def.extends, type);
      return [`${kind} ${title}${bases ? ` extends ${bases}` : ""}`, ...members(def).map((line) => `  ${line}`)];
    }
    default:
      throw new TypeError(`Cannot list ${name}, a declaration of the kind "${kind}": add a case for it`);
  }
}
