// The words, icon and tone of each state, so that it looks the same in every view.

import {
  ArrowRight,
  Ban,
  Box,
  Check,
  ChevronsDown,
  ChevronsUp,
  CircleDot,
  Clock,
  Copy,
  Crown,
  HeartPulse,
  Layers,
  LogIn,
  LogOut,
  type LucideIcon,
  Pause,
  Play,
  Power,
  RefreshCw,
  RotateCw,
  CircleX,
  TrendingDown,
  TriangleAlert,
  Wrench,
  Zap,
} from "lucide-preact";
import {
  Health,
  NodeKind,
  type NodeState,
  ResourceKind,
  type ResourceState,
  Role,
} from "../gen/api/cluster_pb";
import { EffectKind, NodeChangeKind } from "../gen/api/effects_pb";
import type { Look } from "../ui/Badge";

export const KINDS: Record<ResourceKind, { name: string; icon: LucideIcon }> = {
  [ResourceKind.UNSPECIFIED]: { name: "resource", icon: CircleDot },
  [ResourceKind.PRIMITIVE]: { name: "primitive", icon: CircleDot },
  [ResourceKind.GROUP]: { name: "group", icon: Layers },
  [ResourceKind.CLONE]: { name: "clone", icon: Copy },
  [ResourceKind.BUNDLE]: { name: "bundle", icon: Box },
};

export const NODE_KINDS: Record<NodeKind, string> = {
  [NodeKind.UNSPECIFIED]: "",
  [NodeKind.CLUSTER]: "cluster",
  [NodeKind.REMOTE]: "remote",
  [NodeKind.GUEST]: "guest",
  [NodeKind.BUNDLE]: "bundle",
};

export const EFFECTS: Record<EffectKind, Required<Look>> = {
  [EffectKind.UNSPECIFIED]: { label: "Changed", tone: "neutral", icon: CircleDot },
  [EffectKind.UNTOUCHED]: { label: "Untouched", tone: "neutral", icon: Check },
  [EffectKind.RELOADED]: { label: "Reloaded", tone: "info", icon: RefreshCw },
  [EffectKind.STARTED]: { label: "Started", tone: "good", icon: Play },
  [EffectKind.DEGRADED]: { label: "Degraded", tone: "warn", icon: TrendingDown },
  [EffectKind.RESTARTED]: { label: "Restarted", tone: "warn", icon: RotateCw },
  [EffectKind.MOVED]: { label: "Moved", tone: "info", icon: ArrowRight },
  [EffectKind.PROMOTED]: { label: "Promoted", tone: "promoted", icon: ChevronsUp },
  [EffectKind.DEMOTED]: { label: "Demoted", tone: "bad", icon: ChevronsDown },
  [EffectKind.STOPPED]: { label: "Stopped", tone: "bad", icon: CircleX },
  [EffectKind.BLOCKED]: { label: "Blocked", tone: "bad", icon: Ban },
};

export function changeLook(change: NodeChangeKind, otherNode = ""): Look {
  const looks: Record<NodeChangeKind, Look> = {
    [NodeChangeKind.UNSPECIFIED]: EFFECTS[EffectKind.UNSPECIFIED],
    [NodeChangeKind.ARRIVES]: { label: `from ${otherNode}`, tone: "info", icon: LogIn },
    [NodeChangeKind.LEAVES]: { label: `to ${otherNode}`, tone: "neutral", icon: LogOut },
    [NodeChangeKind.STARTS]: { ...EFFECTS[EffectKind.STARTED], label: "starts" },
    [NodeChangeKind.STOPS]: { ...EFFECTS[EffectKind.STOPPED], label: "stops" },
    [NodeChangeKind.PROMOTED]: { ...EFFECTS[EffectKind.PROMOTED], label: "promoted" },
    [NodeChangeKind.DEMOTED]: { ...EFFECTS[EffectKind.DEMOTED], label: "demoted", tone: "warn" },
    [NodeChangeKind.RESTARTS]: { ...EFFECTS[EffectKind.RESTARTED], label: "restarts" },
    [NodeChangeKind.RELOADS]: { ...EFFECTS[EffectKind.RELOADED], label: "reloads" },
    [NodeChangeKind.BLOCKED]: { ...EFFECTS[EffectKind.BLOCKED], label: "blocked" },
  };
  return looks[change];
}

const MAINTENANCE: Look = { label: "Maintenance", tone: "warn", icon: Wrench };
const FENCED: Look = { label: "Fenced", tone: "bad", icon: Zap };
export const PROMOTED: Look = { label: "Promoted", tone: "promoted", icon: Crown };

function those(looks: [applies: boolean, look: Look][]): Look[] {
  return looks.flatMap(([applies, look]) => (applies ? look : []));
}

export function nodeLooks(node: NodeState, fenced = false): Look[] {
  const plain =
    node.online && !(node.unclean || node.standby || node.maintenance || node.shuttingDown);
  return those([
    [fenced, FENCED],
    [plain, { label: "Online", tone: "good", icon: Check }],
    [node.unclean, { label: "Unclean", tone: "bad", icon: TriangleAlert }],
    [node.pending, { label: "Pending", tone: "warn", icon: Clock }],
    [
      !(node.online || node.unclean || node.pending || fenced),
      { label: "Offline", tone: "neutral", icon: Power },
    ],
    [node.online && node.shuttingDown, { label: "Shutting down", tone: "warn", icon: Power }],
    [node.standby, { label: "Standby", tone: "warn", icon: Pause }],
    [node.maintenance, MAINTENANCE],
    [node.health === Health.YELLOW, { label: "Health yellow", tone: "warn", icon: HeartPulse }],
    [node.health === Health.RED, { label: "Health red", tone: "bad", icon: HeartPulse }],
  ]);
}

/** What is out of the ordinary about a resource, apart from its role. */
export function conditionLooks(resource: ResourceState, failed = resource.failed): Look[] {
  return those([
    [failed, { label: "Failed", tone: "bad", icon: TriangleAlert }],
    [resource.blocked, EFFECTS[EffectKind.BLOCKED]],
    [resource.maintenance, MAINTENANCE],
    [
      !resource.managed && !resource.maintenance && !resource.blocked,
      { label: "Unmanaged", tone: "warn", icon: Wrench },
    ],
    [resource.disabled, { label: "Disabled", tone: "neutral", icon: Pause }],
    [resource.orphaned, { label: "Orphaned", tone: "warn" }],
    [resource.pending !== "", { label: `Pending ${resource.pending}`, tone: "info", icon: Clock }],
  ]);
}

export function roleName(role: Role): string {
  return Role[role].toLowerCase();
}
