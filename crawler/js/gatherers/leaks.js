// What a template or a script left in the text by mistake.

const LEAK = /\{%[^]{1,200}?%\}|\[object Object\]/g;

gatherers.leaks = ({ scan, located }) =>
    located(
        'template tags',
        scan.blocks.flatMap(({ prose, element }) => (prose.match(LEAK) ?? []).map((text) => ({ text: tidy(text), element }))),
    );
