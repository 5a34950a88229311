import { stringifyDocument } from "@urql/core";
import { createClient } from "graphql-ws";
import { ActivityDocument, type ActivitySubscription, HeadDocument, type Topic } from "~/gql";
import { socketUrl } from "./address";
import { client } from "./client";
import { createStore } from "./store";

/** Which events make a query stale: those under `topics`, and with `skill` only that skill's. */
export type Watch = { topics: Topic[]; skill?: string };

type Activity = ActivitySubscription["activityFeed"];

const watchers = new Map<() => void, Watch>();

export const connection = createStore<"connecting" | "live" | "reconnecting" | "public view">("connecting");

export function watchActivity(watch: Watch, onStale: () => void) {
  watchers.set(onStale, watch);
  return () => void watchers.delete(onStale);
}

/** Makes every query on the page read again. */
export function refreshAll() {
  for (const onStale of watchers.keys()) onStale();
}

function announce(event: Activity) {
  for (const [onStale, { topics, skill }] of watchers) {
    if (topics.includes(event.topic) && (!skill || !event.skill || event.skill.name === skill)) onStale();
  }
}

async function readHead() {
  return (await client.query(HeadDocument, {}, { requestPolicy: "network-only" })).data?.eventCursor;
}

const pause = (attempt: number) =>
  new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** attempt, 4000) * (1 + Math.random())));

/**
 * Follows the project's event log until stopped, resuming by cursor.
 * `onStarted` is called once there is a cursor: whatever is read after that misses nothing.
 */
export async function followActivity(onStarted: () => void, stopped: AbortSignal) {
  let attempt = 0;
  let cursor: string | undefined;
  let silence: number | undefined;
  const socket = createClient({
    url: socketUrl,
    retryAttempts: 0,
    keepAlive: 15_000,
    connectionAckWaitTimeout: 15_000,
    on: {
      connected() {
        connection.set("live");
        attempt = 0;
      },
      ping(received) {
        if (!received) silence = setTimeout(() => socket.terminate(), 10_000);
      },
      pong: () => clearTimeout(silence),
      closed: () => clearTimeout(silence),
    },
  });

  stopped.addEventListener("abort", () => socket.dispose());
  for (; !stopped.aborted; await pause(attempt++)) {
    // Asking over HTTP also tells a session that has ended from a server that is away.
    const head = await readHead();
    if (!head) continue;
    if (!cursor) {
      cursor = head;
      onStarted();
      refreshAll();
    }
    try {
      const request = { query: stringifyDocument(ActivityDocument), variables: { after: cursor } };
      for await (const { data, errors } of socket.iterate<ActivitySubscription>(request)) {
        if (errors || !data) throw errors;
        cursor = data.activityFeed.cursor;
        announce(data.activityFeed);
      }
    } catch (cause) {
      // The server refused the cursor, as it does one that has expired: start afresh.
      if (Array.isArray(cause)) cursor = undefined;
    }
    connection.set("reconnecting");
  }
}

const pollGap = 30_000;

/** Stands in for `followActivity` for an anonymous reader, who may not subscribe. */
export function pollActivity(onStarted: () => void, stopped: AbortSignal) {
  const timer = setInterval(refreshAll, pollGap);
  stopped.addEventListener("abort", () => clearInterval(timer));
  connection.set("public view");
  onStarted();
}
