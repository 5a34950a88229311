import { connection } from "~/api/activity";
import { sentence } from "~/ui/format";

const tones = { connecting: "warn", live: "good", reconnecting: "warn", "public view": "plain" };

export function Connection() {
  const state = connection.useValue();
  return (
    <div className="row connection" role="status" aria-label="Connection" data-tone={tones[state]}>
      {sentence(state)}
    </div>
  );
}
