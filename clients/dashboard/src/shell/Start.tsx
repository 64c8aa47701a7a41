import { ArrowRight, FileUp, Lock } from "lucide-preact";
import type { JSX } from "preact";
import { Problem } from "../api/client";
import { openCib, receive } from "../state/app";
import { pastedFile } from "../state/cib-file";
import { FileButton } from "../ui/controls";
import { Section } from "../ui/layout";
import { PasteButton } from "./PasteButton";

interface Example {
  name: string;
  url: string;
  title: string;
  summary: string;
}

/** Filled in by the bundler. */
declare const EXAMPLES: Example[];

async function fetchExample({ name, url }: Example): Promise<File> {
  const response = await fetch(url);
  if (!response.ok) throw new Problem(`The server answered ${response.status} for ${name}.`);
  return new File([await response.blob()], name);
}

export function Start(): JSX.Element {
  return (
    <main class="start">
      <h1>See what your cluster will do, before it does it</h1>
      <p class="lead">
        Fail a node, ban a resource or review a change, and get Pacemaker’s own answer, with its
        reasons.
      </p>
      <div class="dropzone">
        <FileUp />
        <h2>Drop a CIB here</h2>
        <p>
          The output of <code>cibadmin --query</code>, or pcs or crm text. Several CIBs give an
          audit, and a report or a folder of <code>pe-input</code> files a timeline.
        </p>
        <div class="buttons">
          <FileButton look="primary" multiple onFiles={receive}>
            Choose a file
          </FileButton>
          <FileButton folder onFiles={receive}>
            Choose a folder
          </FileButton>
          <PasteButton onText={(text) => openCib(pastedFile(text))}>Paste text</PasteButton>
        </div>
      </div>
      <Section title="Or try an example">
        <div class="examples">
          {EXAMPLES.map((example) => (
            <button
              key={example.name}
              type="button"
              class="card"
              onClick={() => openCib(fetchExample(example))}
            >
              <b>
                {example.title} <ArrowRight />
              </b>
              <span>{example.summary}</span>
              <code>{example.name}</code>
            </button>
          ))}
        </div>
      </Section>
      <p class="muted">
        <Lock /> The CIB stays in this tab’s memory. It is sent with each question, and the server
        keeps nothing.
      </p>
    </main>
  );
}
