import { Problem } from "../api/client";

/** The browser's longest string must hold the file in base64. */
const MAX_MIB = 256;

/** A CIB as the user gave it, perhaps compressed. It lives only in this tab's memory. */
export interface CibFile {
  name: string;
  content: Blob;
  base64: Blob;
}

function read(blob: Blob, how: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Problem("The file cannot be read. Is it a folder?"));
    reader[how](blob);
  });
}

/** Unlike `Blob.text`, this heeds a UTF-16 byte order mark. */
export function textOf(blob: Blob): Promise<string> {
  return read(blob, "readAsText");
}

export async function readCibFile(file: File): Promise<CibFile> {
  if (file.size > MAX_MIB * 2 ** 20) {
    throw new Problem(`${file.name} is larger than the ${MAX_MIB} MiB that the dashboard opens.`);
  }
  const url = await read(file, "readAsDataURL");
  return { name: file.name, content: file, base64: new Blob([url.split(",")[1] ?? ""]) };
}

export function pastedFile(text: string): File {
  return new File([text], /^\s*</.test(text) ? "pasted.xml" : "pasted.txt");
}
