// Writes a program that uses each export of a package once, in every way that its types allow. Frozen at a release, it
// stands for all programs written against that release: the type checker then tells growth from a break.
import type { PublicModule } from "./exports.ts";
import type { Flow } from "./flow.ts";
import { declare, type DocNode, isInternal, parametersOf, publicMembers, type, typeParameters } from "./signatures.ts";

const HEADER =
  `// Written by \`deno task freeze\`, and never edited: each line is a use of this release that must still type-check.
// deno-fmt-ignore-file
// deno-lint-ignore-file`;
const KEYS = "type Keys<T> = T extends unknown ? keyof T : never;";

/** A class or interface whose members are being used. */
interface Owner {
  /** Its name, with its type parameters. */
  readonly self: string;
  readonly generics: string;
}

/** The program for the entry points of one package. `all` are those of every package, whose types it may name. */
export function programOf(
  modules: readonly PublicModule[],
  all: readonly PublicModule[],
  flows: (name: string) => ReadonlySet<Flow>,
): string {
  const imports: string[] = [], uses = new Set<string>();
  const exported = modules.flatMap(({ specifier, exports }) => exports.map((each) => ({ ...each, specifier })));
  // A name belongs to the first entry point that does more than pass it on. From the others it is imported under another.
  const homes = new Map(
    [...Map.groupBy(exported, ({ name }) => name)].map(([name, of]) => [name, of.find((it) => !it.passedOn) ?? of[0]!]),
  );
  for (const [index, { specifier, exports }] of modules.entries()) {
    const local = (name: string) => homes.get(name)!.specifier === specifier ? name : `${name}${index}$`;
    const list = exports.map(({ name }) => local(name) === name ? name : `${name} as ${local(name)}`);
    imports.push(importOf(new Set(list), specifier));
    for (const { name, declaration } of exports.filter(({ passedOn }) => !passedOn)) {
      const same = declaration.location.filename === homes.get(name)!.declaration.location.filename;
      for (const line of usesOf(same ? name : local(name), declaration, flows(name))) uses.add(`${line};`);
    }
  }
  const internal = all.flatMap((module) => module.internal),
    typesIn = (text: string): string[] => text.match(/\b[A-Z]\w+/g) ?? [];
  const body = [...uses].filter((use) => !typesIn(use).some((name) => internal.includes(name))).join("\n");
  const missing = new Set(typesIn(body)).difference(homes);
  for (const { specifier, exports } of all) {
    const wanted = exports.map(({ name }) => name).filter((name) => missing.delete(name));
    if (wanted.length) imports.push(importOf(wanted, specifier));
  }
  return `${HEADER}\n${imports.join("\n")}\n\n${KEYS}\n\n${body}\n`;
}

function importOf(names: Iterable<string>, specifier: string): string {
  return `import { ${[...names].join(", ")} } from "${specifier}";`;
}

function usesOf(name: string, { kind, def }: DocNode, flows: ReadonlySet<Flow>): string[] {
  const names = def.typeParams?.map((each: DocNode) => each.name).join(", ");
  const owner = { self: names ? `${name}<${names}>` : name, generics: typeParameters(def) };
  if (kind === "function") return calls(name, def, type(opened(def.returnType)));
  if (kind === "class") return usesOfClass(name, def, owner);
  if (kind === "interface") return usesOfInterface(def, owner, flows);
  if (kind === "typeAlias") return usesOfAlias(def.tsType, owner, flows);
  // The values and entries of constants are in facts.txt, as limits may rise and lists grow.
  return /^(typeRef|keyword)$/.test(def.tsType?.kind) ? [`(): ${type(def.tsType)} => ${name}`] : [];
}

/** Calls with every argument, and with only those that are required. */
function calls(callee: string, callable: DocNode, result: string, owner?: Owner): string[] {
  if (result === "this") result = owner!.self;
  const every = parametersOf(callable).map((each) => each.name === callee ? { ...each, name: `${callee}_` } : each);
  const receiver = owner ? `${owner.generics}(it: ${owner.self}) => ` : "";
  const call = (given: typeof every, args: string[]) =>
    `${receiver}${typeParameters(callable)}(${given.map(declare).join(", ")}): ${result} => ${callee}(${
      args.join(", ")
    })`;
  const plainly = (given: typeof every) => call(given, given.map(({ name, rest }) => rest ? `...${name}` : name));
  // Only an object that is written out is checked for keys that the callee has stopped taking.
  const spelt = every.map(({ name, tsType, rest }) => {
    const keys = inlineKeys(tsType).map((key) => `${key}: ${name}!.${key}`);
    return keys.length ? `{ ${keys.join(", ")} }` : rest ? `...${name}` : name;
  });
  return [plainly(every), plainly(every.filter(({ optional }) => !optional)), call(every, spelt)];
}

function inlineKeys({ kind, value }: DocNode = {}): string[] {
  if (kind === "typeLiteral") return [...value.properties ?? [], ...value.methods ?? []].map(({ name }) => name);
  return value?.typeName === "Pick" ? type(value.typeParams[1]).match(/\w+/g)! : [];
}

function usesOfClass(name: string, def: DocNode, owner: Owner): string[] {
  const constructors = def.isAbstract ? [] : def.constructors?.length ? publicMembers(def.constructors) : [{}];
  const statics = (wanted: boolean) => ({
    properties: def.properties?.filter(({ isStatic = false }) => isStatic === wanted),
    methods: def.methods?.filter(({ isStatic = false }) => isStatic === wanted),
  });
  return [
    ...constructors.flatMap((each) => calls(`new ${name}`, { ...each, typeParams: def.typeParams }, owner.self)),
    ...def.extends ? [`${owner.generics}(it: ${owner.self}): ${def.extends} => it`] : [],
    ...readsOf(statics(false), owner),
    ...readsOf(statics(true), { self: `typeof ${name}`, generics: "" }),
  ];
}

function usesOfInterface(def: DocNode, owner: Owner, flows: ReadonlySet<Flow>): string[] {
  const { self, generics } = owner, bases: string[] = def.extends?.map(type) ?? [];
  const members = publicMembers([...def.properties ?? [], ...def.methods ?? []]);
  const lines = bases.map((base) => `${generics}(key: keyof ${base}): keyof ${self} => key`);
  if (flows.has("gets")) {
    lines.push(...bases.map((base) => `${generics}(it: ${self}): ${base} => it`), ...readsOf(def, owner));
  }
  if (flows.has("gives") || flows.has("givesPart")) {
    for (const member of members) {
      const given = member.params
        ? { kind: "fnOrConstructor", value: { ...member, tsType: member.returnType } }
        : member.tsType;
      lines.push(...accepts(given, `${self}[${keyOf(member)}]`, generics));
    }
  }
  // A program cannot build what needs an internal member.
  const sealed = def.properties?.some(({ optional, jsDoc }: DocNode) => !optional && isInternal(jsDoc));
  if (flows.has("gives") && !sealed) {
    const required = members.filter(({ optional }) => !optional).map(keyOf).join(" | ") || "never";
    lines.push(`${generics}(it: ${[`Pick<${self}, ${required}>`, ...bases].join(" & ")}): ${self} => it`);
  }
  return lines;
}

function usesOfAlias(aliased: DocNode, { self, generics }: Owner, flows: ReadonlySet<Flow>): string[] {
  // A union is a list of kinds, which keeps all that it had and may gain more.
  const union = aliased.kind === "union", given = flows.has("gives") || flows.has("givesPart");
  return [
    ...union || given ? accepts(aliased, self, generics) : [],
    ...!union && flows.has("gets") ? [`${generics}(it: ${self}): ${type(opened(aliased))} => it`] : [],
  ];
}

/** Every value of the released type is still one of `target`, which still knows each key that was written inline. */
function accepts(released: DocNode, target: string, generics: string): string[] {
  const text = type(released), hasKeys = /\{|Pick</.test(text) && !text.includes("[key");
  return [
    `${generics}(value: ${text}): ${target} => value`,
    ...hasKeys ? [`${generics}(key: Keys<${text}>): Keys<${target}> => key`] : [],
  ];
}

/** Reads each property, writes those that may be written, and calls each method. */
function readsOf(def: DocNode, owner: Owner): string[] {
  const { self, generics } = owner;
  const access = ({ name }: DocNode) => name.startsWith("[") ? `it${name}` : `it.${name}`;
  const read = (member: DocNode, tsType: DocNode) => {
    const text = type(opened(tsType));
    return `${generics}(it: ${self}): ${member.optional ? `(${text}) | undefined` : text} => ${access(member)}`;
  };
  const write = (member: DocNode, tsType: DocNode | undefined) =>
    `${generics}(it: ${self}, value: ${type(tsType)}) => ${access(member)} = value`;
  return [
    ...publicMembers(def.properties).flatMap((member) => [
      read(member, member.tsType),
      ...member.readonly ? [] : [write(member, member.tsType)],
    ]),
    ...publicMembers(def.methods).flatMap((member) => {
      const callable = member.functionDef ?? member;
      if (member.kind === "getter") return read(member, callable.returnType);
      if (member.kind === "setter") return write(member, parametersOf(callable)[0]!.tsType);
      return calls(access(member) + (member.optional ? "!" : ""), callable, type(opened(callable.returnType)), owner);
    }),
  ];
}

function keyOf({ name }: DocNode): string {
  return name.startsWith("[") ? `typeof ${name.slice(1, -1)}` : `"${name}"`;
}

/** A type that a program gets, with each choice of words as any string: more words may be added. */
function opened(node: DocNode | undefined): DocNode | undefined {
  const isChoice = (value?: DocNode) =>
    value?.kind === "union" && value.value.every((each: DocNode) => each.value?.kind === "string");
  // The words in `Pick<T, "a" | "b">` are keys, and stay.
  const open = (value?: DocNode): DocNode | undefined => {
    if (typeof value !== "object" || value === null || /^(Pick|Omit|Record)$/.test(value.typeName)) return value;
    if (isChoice(value)) return { kind: "keyword", value: "string" };
    if (Array.isArray(value)) return value.map(open);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, open(inner)]));
  };
  return open(node);
}
