// The libraries that the marking page uses, to be bundled into one file.
export { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
export { bytesToHex, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";
export { hmac } from "@noble/hashes/hmac.js";
export { sha256 } from "@noble/hashes/sha2.js";
export * as zip from "@zip.js/zip.js/lib/zip-core-native.js";
export { detect as detectEncoding } from "jschardet";
export { default as csv } from "papaparse";
export { default as readWorkbook } from "read-excel-file/universal";
export { default as writeWorkbook } from "write-excel-file/universal";
