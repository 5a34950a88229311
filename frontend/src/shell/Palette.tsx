import { Command } from "cmdk";
import { BookOpen, Braces, Keyboard, Plus, SunMoon } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { useLive } from "~/api/useLive";
import { SkillNamesDocument } from "~/gql";
import { Dialog } from "~/ui/Dialog";
import { skillPath } from "~/ui/paths";
import { useDebounced } from "~/ui/useDebounced";
import { usePlaces } from "./places";
import { Keys } from "./Shortcuts";
import { toggleTheme } from "./theme";

export function Palette({ onClose, onShortcuts }: { onClose: () => void; onShortcuts: () => void }) {
  const [, navigate] = useLocation();
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState("");
  const { data } = useLive(SkillNamesDocument, { search: useDebounced(search, 80) }, { topics: [] });
  const skills = (search && data?.skills.nodes) || [];
  const commands = [
    ...usePlaces().map((place) => ({ ...place, run: () => navigate(place.path) })),
    { label: "New skill", keys: "", icon: Plus, run: () => navigate("/new") },
    { label: "Switch theme", keys: "", icon: SunMoon, run: toggleTheme },
    { label: "Keyboard shortcuts", keys: "?", icon: Keyboard, run: onShortcuts },
    { label: "Open GraphiQL", keys: "", icon: Braces, run: () => open("/graphiql") },
  ].filter((command) => command.label.toLowerCase().includes(search.trim().toLowerCase()));
  const values = [...commands.map((command) => command.label), ...skills.map((skill) => skill.id)];

  const choose = (run: () => void) => () => {
    onClose();
    run();
  };
  return (
    <Dialog title="Jump to" onClose={onClose}>
      <Command
        className="body palette"
        label="Jump to"
        shouldFilter={false}
        vimBindings={false}
        value={values.includes(chosen) ? chosen : values[0]}
        onValueChange={setChosen}
      >
        <Command.Input value={search} onValueChange={setSearch} placeholder="A skill, a page or a command" />
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {commands.map(({ label, keys, icon: Icon, run }) => (
            <Command.Item key={label} value={label} onSelect={choose(run)}>
              <Icon className="muted" />
              <span className="grow">{label}</span>
              <span className="row tight">{keys && <Keys of={keys.toUpperCase()} />}</span>
            </Command.Item>
          ))}
          {skills.map((skill) => (
            <Command.Item key={skill.id} value={skill.id} onSelect={choose(() => navigate(skillPath(skill)))}>
              <BookOpen className="muted" />
              <span className="clip">{skill.name}</span>
              <span className="grow clip muted">{skill.description}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
