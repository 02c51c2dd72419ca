// How the text looks. Its colours are the page's own, from the style sheet.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: "var(--code-comment)", fontStyle: "italic" },
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.atom, color: "var(--code-header)", fontWeight: "600" },
  { tag: tags.bracket, color: "var(--dim)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px", color: "var(--text)", background: "var(--well)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "8px 0" },
  ".cm-gutters": { background: "var(--well)", color: "var(--faint)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { paddingLeft: "14px" },
  ".cm-activeLine": { background: "#ffffff08" },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  ".cm-cursor": { borderLeftColor: "var(--amber)", borderLeftWidth: "2px" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "#8fbf5a38",
  },
  ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--edge)", borderRadius: "6px" },
  ".cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono) !important" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--chosen)", color: "var(--text)" },
  ".cm-tooltip.cm-completionInfo": { maxWidth: "280px", color: "var(--dim)", fontSize: "12px" },
  ".cm-panels": { background: "var(--panel)", color: "var(--text)" },
}, { dark: true });

/** TOML, highlighted. */
export const tomlLook: Extension = [StreamLanguage.define(toml), syntaxHighlighting(highlighting), theme];
