import { BookOpen, Inbox, Settings, Siren, Users, Waypoints } from "lucide-react";
import { useSignedIn } from "~/api/viewer";

const publicPlaces = [
  { label: "Inbox", path: "/", under: "/proposals/", keys: "g i", icon: Inbox },
  { label: "Skills", path: "/skills", under: "/skills/", keys: "g s", icon: BookOpen },
  { label: "Alerts", path: "/alerts", under: "/alerts/", keys: "g a", icon: Siren },
];

const places = [
  ...publicPlaces,
  { label: "Skill graph", path: "/graph", under: "/graph/", keys: "g r", icon: Waypoints },
  { label: "Accounts", path: "/accounts", under: "/accounts/", keys: "g c", icon: Users },
  { label: "Settings", path: "/settings", under: "/settings/", keys: "g t", icon: Settings },
];

/** The top-level pages that the viewer may open. `under` is the prefix of the pages below one. */
export const usePlaces = () => (useSignedIn() ? places : publicPlaces);
