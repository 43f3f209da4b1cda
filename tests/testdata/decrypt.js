// Decrypts a Web Push message as a browser would: node decrypt.js PRIVATE_KEY AUTH < BODY
import { createECDH } from "node:crypto";
import { readFileSync } from "node:fs";
import ece from "http_ece";

const privateKey = createECDH("prime256v1");
privateKey.setPrivateKey(Buffer.from(process.argv[2], "base64url"));
process.stdout.write(ece.decrypt(readFileSync(0), { version: "aes128gcm", privateKey, authSecret: Buffer.from(process.argv[3], "base64url") }));
