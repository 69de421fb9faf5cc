// What the chat and the note share in talking to the site.

const TIMEOUT_MS = 10_000;

// A redirect leads to the login page, which is no answer.
export function ask(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), TIMEOUT_MS);
  return fetch(url, { redirect: "manual", signal: patience.signal, ...options });
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  // A login in another tab replaces the token that this page came with.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) fields.set("csrfmiddlewaretoken", token);
  return fields;
}
