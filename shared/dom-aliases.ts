// A form's fields hide its members of the same name: https://html.spec.whatwg.org/#dom-form-nameditem
// Any element that the content script meets may be a form. So the build has it reach these members by an alias, which
// `extension/content/dom/aliases.ts` defines in the script's own world. A node of another frame has no aliases
// until the script has run there: read it with `firstChildOf` and the like.

export const ALIASED_MEMBERS = new Set(
  `getAttribute hasAttribute hasAttributes getAttributeNames setAttribute removeAttribute matches closest contains
  querySelector querySelectorAll getRootNode compareDocumentPosition hasChildNodes getBoundingClientRect getClientRects
  checkVisibility getAnimations scrollIntoView addEventListener removeEventListener dispatchEvent localName tagName
  nodeName nodeType parentNode parentElement childNodes firstChild lastChild nextSibling previousSibling
  firstElementChild lastElementChild nextElementSibling previousElementSibling childElementCount textContent classList
  shadowRoot isConnected ownerDocument`.split(/\s+/),
);

export const aliasOf = (member: string) => `$$${member}`;
