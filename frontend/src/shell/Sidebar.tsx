import { LogOut, Search, SunMoon } from "lucide-react";
import { Link, useLocation } from "wouter";
import { signOut } from "~/api/credentials";
import { useLive } from "~/api/useLive";
import { useViewer } from "~/api/viewer";
import { CountsDocument } from "~/gql";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { number } from "~/ui/format";
import { SignInButton } from "~/ui/SignedIn";
import { TaskButton } from "~/ui/TaskButton";
import { Who } from "~/ui/Who";
import { Connection } from "./Connection";
import logo from "./logo.svg";
import { usePlaces } from "./places";
import { modifier } from "./Shortcuts";
import { toggleTheme } from "./theme";

export function Sidebar({ onJump }: { onJump: () => void }) {
  const [current] = useLocation();
  const { account, project } = useViewer();
  const places = usePlaces();
  const { data } = useLive(CountsDocument, {}, { topics: ["PROPOSAL", "REGRESSION"] });
  const counts: Record<string, number | undefined> = {
    "/": data?.proposals.totalCount,
    "/alerts": data?.regressions.totalCount,
  };
  return (
    <header className="sidebar">
      <div className="row brand">
        <img src={logo} alt="" width={20} height={20} />
        <strong>Hone</strong>
        <span className="muted clip">{project.name}</span>
      </div>
      <button type="button" className="button jump" aria-label="Jump to" onClick={onJump}>
        <Search />
        <span className="row grow wide-only">Jump to</span>
        <kbd className="wide-only">{modifier} K</kbd>
      </button>
      <nav aria-label="Main">
        {places.map(({ label, path, under, icon: Icon }) => (
          <Link
            key={path}
            href={path}
            aria-current={current === path || current.startsWith(under) ? "page" : undefined}
          >
            <Icon />
            <span className="grow">{label}</span>
            {counts[path] ? <Badge tone={path === "/" ? "accent" : "bad"}>{number(counts[path])}</Badge> : null}
          </Link>
        ))}
      </nav>
      <Connection />
      <div className="row session">
        {account ? (
          <span className="grow clip wide-only">
            <Who account={account} />
          </span>
        ) : (
          <span className="grow">
            <SignInButton />
          </span>
        )}
        <Button look="quiet" icon={SunMoon} label="Switch theme" onClick={toggleTheme} />
        {account && <TaskButton look="quiet" icon={LogOut} label="Sign out" work={signOut} />}
      </div>
    </header>
  );
}
