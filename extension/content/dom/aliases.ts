import { ALIASED_MEMBERS, aliasOf } from '#shared/dom-aliases';

const OWNERS = [EventTarget, Node, CharacterData, Element, Document, DocumentFragment].map(
  ({ prototype }) => prototype,
);

for (const member of ALIASED_MEMBERS) {
  // The build cannot tell a node from another object, for which the alias then just means the member.
  Object.defineProperty(Object.prototype, aliasOf(member), {
    configurable: true,
    get(this: Record<string, unknown>) {
      return this[member];
    },
    set(this: Record<string, unknown>, value) {
      this[member] = value;
    },
  });
  for (const owner of OWNERS) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, member);
    if (descriptor) Object.defineProperty(owner, aliasOf(member), { ...descriptor, enumerable: false });
  }
}
