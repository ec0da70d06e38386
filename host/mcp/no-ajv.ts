// The build puts this in place of the SDK's JSON Schema validator, whose loading would take a sixth of the server's
// start. The SDK uses it only for forms that a server asks its client to show, and Pillion asks in the browser.

export class AjvJsonSchemaValidator {
  getValidator(): never {
    throw new Error('This build has no JSON Schema validator. Remove its alias from vite.host.config.ts.');
  }
}
