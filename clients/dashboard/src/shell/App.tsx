import type { JSX } from "preact";
import { tokenWanted } from "../api/client";
import { FleetScreen } from "../fleet/FleetScreen";
import { openWorkspace, screen } from "../state/navigation";
import { WorkspaceContext } from "../state/workspace";
import { TimelineScreen } from "../timeline/TimelineScreen";
import { dragging } from "./input";
import { Start } from "./Start";
import { TokenDialog } from "./TokenDialog";
import { TopBar } from "./TopBar";
import { WorkspaceScreen } from "./WorkspaceScreen";

function Shown(): JSX.Element {
  const shown = screen.value;
  if (!shown) {
    return (
      <>
        <TopBar />
        <Start />
      </>
    );
  }
  if (shown.kind === "timeline") return <TimelineScreen key={shown} timeline={shown} />;
  if (shown.kind === "fleet") return <FleetScreen key={shown} fleet={shown} />;
  return (
    <WorkspaceContext.Provider key={shown} value={shown}>
      <WorkspaceScreen />
    </WorkspaceContext.Provider>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Shown />
      {tokenWanted.value && <TokenDialog />}
      {dragging.value && (
        <div class="drop-hint">
          {openWorkspace()?.view.value === "review"
            ? "Drop the proposed configuration"
            : "Drop a CIB, several of them or a report"}
        </div>
      )}
    </>
  );
}
