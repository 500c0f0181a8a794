:root {
  color-scheme: light dark;
  --page: #fff; --ink: #1c2128; --quiet: #5f6b78; --line: #dde2e7; --panel: #f5f7f9; --link: #0b5cc4;
  --good: #1a8245; --doubt: #a86a00; --bad: #c9312f; --old: #ffe3e0; --new: #d3f5dc;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151a; --ink: #e3e8ee; --quiet: #97a3b0; --line: #2c343d; --panel: #1a2027; --link: #6cb0ff;
    --good: #46bd72; --doubt: #e0a639; --bad: #f4706b; --old: #55262a; --new: #1b462b;
  }
}
body { max-width: 88rem; margin: 0 auto; padding: 1.5rem 2rem 4rem; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.7rem; }
h1 span, .quiet, .heads, .legend p { color: var(--quiet); font-weight: normal; }
h2 { margin: 1.6rem 0 .4rem; font-size: 1.15rem; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
.ready { --tone: var(--good); }
.unsure, .warning { --tone: var(--doubt); }
.blocked, .error { --tone: var(--bad); }
.note { --tone: var(--link); }

.verdict { margin: .2rem 0 .8rem; font-size: 1.1rem; }
.bar { display: flex; gap: 2px; height: 14px; border-radius: 7px; overflow: hidden; background: var(--panel); }
.bar span { min-width: 4px; background: var(--tone); }
.legend { display: flex; flex-wrap: wrap; gap: .5rem 3rem; margin-top: .7rem; }
.legend b { color: var(--tone); font-size: 1.5rem; }
.legend p { margin: 0; font-size: 12px; }

summary { padding: .35rem .5rem; cursor: pointer; }
summary:hover, details[open] > summary { background: var(--panel); }
.blocker, .file { border-top: 1px solid var(--line); }
.heads, .blocker > summary { display: grid; grid-template-columns: 9rem 5.5rem minmax(0, 1fr) 9.5rem 3rem; gap: 1rem;
  align-items: center; }
.heads { padding: .2rem .5rem; font-size: 12px; }
.held { position: relative; padding-left: .4rem; }
.held span { position: absolute; inset: 0 auto 0 0; border-radius: 3px; background: var(--tone); opacity: .25; }
.cause { font: 13px var(--mono); overflow-wrap: anywhere; }
summary .cause::before { content: "\25B8\A0"; color: var(--quiet); }
[open] > summary .cause::before { content: "\25BE\A0"; }
.file > summary { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr) auto; gap: 1rem; align-items: center; }
.file[open] > summary { position: sticky; top: 0; }
.state { border: 1px solid; border-radius: 1em; color: var(--tone); font-size: 12px; text-align: center; }
details p, details ul { margin: .4rem .5rem; }
li { font: 12px/1.6 var(--mono); overflow-wrap: anywhere; }

table { width: 100%; margin: .4rem 0 1rem; border: 1px solid var(--line); border-collapse: collapse; table-layout: fixed; }
.number { width: 3.4rem; }
th { padding: .2rem .6rem; border-bottom: 1px solid var(--line); color: var(--quiet); font-size: 12px; text-align: left;
  overflow-wrap: anywhere; }
td { padding: 0 .6rem; border-left: 1px solid var(--line); font: 12px/1.55 var(--mono); vertical-align: top;
  white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; unicode-bidi: bidi-override; }
td:first-child { color: var(--quiet); text-align: right; user-select: none; }
.gap td { background: var(--panel); text-align: center; white-space: normal; }
.found { background: var(--panel); }
[id] { scroll-margin-top: 6rem; }
tr:target { outline: 2px solid var(--link); }
del, ins { border-radius: 2px; text-decoration: none; }
del { background: var(--old); }
ins { background: var(--new); }
.finding { margin: .3rem 0; padding: .3rem .7rem; border-left: 3px solid var(--tone); background: var(--panel);
  font: 13px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
.finding b { color: var(--tone); }
.finding p { margin: 0; color: var(--quiet); }
dt { margin-top: .5rem; font: bold 13px var(--mono); }
