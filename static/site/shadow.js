// Safari before 16.4 leaves a shadow tree that is written in HTML as a template, which shows nothing.

for (const template of document.querySelectorAll("template[shadowrootmode]")) {
  template.parentElement.attachShadow({ mode: "open" }).append(template.content);
}
