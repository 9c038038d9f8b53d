// Names the built-ins and web APIs that scripts use, by their keys in MDN's compatibility data. Some keys name nothing there.

import ts from "typescript";

/** The type checker says whose member each name is. Gives the keys by file. */
export function scriptFeatures(files) {
  const program = ts.createProgram(files, { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();

  function keysOf(name) {
    const declaration = checker.getSymbolAtLocation(name)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
    if (!ts.isPropertyAccessExpression(name.parent) || name.parent.name !== name) {
      return ["api", "api.Window", "javascript.builtins"].map((group) => `${group}.${name.text}`);
    }
    const receiver = name.parent.expression;
    const owners = [receiver.getText(), declaration.parent.name?.text, ...lineage(checker.getTypeAtLocation(receiver))];
    return owners.flatMap((owner) => {
      const member = `${owner?.replace(/^Readonly/, "")}.${name.text}`;
      // `Response.json` is not `response.json`.
      const isStatic = owner === receiver.getText();
      return [`api.${member}`, ...(isStatic ? [`api.${member}_static`] : []), `javascript.builtins.${member}`];
    });
  }

  function lineage(type) {
    if (type.isUnion()) return type.types.flatMap(lineage);
    return [type.symbol?.name, ...(type.getBaseTypes() ?? []).flatMap(lineage)];
  }

  function keysIn(node, keys = []) {
    if (ts.isIdentifier(node)) keys.push(...keysOf(node));
    ts.forEachChild(node, (child) => void keysIn(child, keys));
    return keys;
  }

  return new Map(files.map((file) => [file, keysIn(program.getSourceFile(file))]));
}
