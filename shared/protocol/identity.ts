/** Raised when a message changes in a way that the other side of an older release would misread. */
export const PROTOCOL_VERSION = 2;

export const NATIVE_HOST_NAME = 'pillion.relay';

/** Follows from `key` in manifest.json. */
export const EXTENSION_ID = 'dadcgepehlepgabjljnjponokdoojnmh';
