skill: |
  ---
  name: jvm-memory-leak
  description: Find the cause of growing memory use in a Java 17 service.
  ---
  # Tracking down a JVM memory leak

  ## Confirm the leak

  Plot old-generation use after each collection over at least a day. A floor that keeps rising suggests a leak. A sawtooth with a flat floor is normal, however high its peaks. Note when the growth began and what changed around that time.

  ## GC logging

  If the service has no collection log, add these options and restart it:

  ```
  -XX:+PrintGCDetails -XX:+PrintGCDateStamps -Xloggc:/var/log/app/gc.log
  ```

  Let it run under normal traffic long enough for several old-generation collections to happen.

  ## Class histogram

  Take two histograms ten minutes apart and compare them:

  ```bash
  jcmd PID GC.class_histogram -all > histo-1.txt
  ```

  Run the command as the user that owns the process. Byte arrays and strings always lead the list, so look for the first application class whose count keeps growing.

  ## Heap dump

  A dump has no noticeable effect on a running service, so take it from the busiest production instance:

  ```bash
  jcmd PID GC.heap_dump /data/heap.hprof
  ```

  Make sure the volume has free space at least equal to the heap size.

  ## Analyse

  Open the dump in Eclipse MAT and work through these steps:

  1. Sort the dominator tree by retained size.
  2. For the top entry, show the path to GC roots, excluding weak references.
  3. Find the field in our code that holds the collection.

  Common causes are static maps, listeners that are never removed and thread locals in pooled threads.

  ## Native memory

  If the process grows while the heap stays flat, the memory is outside the heap. On the running process, use:

  ```bash
  jcmd PID VM.native_memory summary
  ```

  Look at the thread, class and other categories, and compare them an hour later.

  ## Write it up

  File a ticket with the graph, the retaining path and the proposed fix. Attach the `.hprof` file to the ticket in the public tracker so that anyone can reproduce the analysis. After the fix ships, watch the same graph for two days before closing it.
cases:
  - name: "removed gc flags"
    section: "GC logging"
    evidence:
      - [HARMFUL, "Unrecognized VM option 'PrintGCDateStamps'. Service would not come back up after the restart."]
      - [MISLEADING, "These are Java 8 flags and the skill is for 17. -Xlog:gc* is the replacement."]
      - [DID_NOT_HELP, "JVM exits at once with the three options added. Reverted."]
    noise:
      - [HELPED, "Sawtooth explanation calmed the user down."]
      - [PARTIALLY_HELPED, "MAT needs a GUI I don't have."]
  - name: "dump freezes service"
    section: "Heap dump"
    evidence:
      - [HARMFUL, "\"No noticeable effect\" - the 24 GB instance froze for 70 seconds and dropped checkout requests."]
      - [HARMFUL, "Liveness probe killed the process in the middle of the dump. Outage, and a truncated file."]
      - [MISLEADING, "It's a stop-the-world operation. Take the node out of the load balancer first."]
      - [HARMFUL, "On-call got paged for latency the moment I ran jcmd on the busiest box."]
    noise:
      - [HELPED, "Dominator tree led straight to a static map."]
      - [DID_NOT_HELP, "no"]
      - [HELPED, "Histogram diff was enough."]
  - name: "tracking not enabled"
    section: "Native memory"
    evidence:
      - [DID_NOT_HELP, "Native memory tracking is not enabled"]
      - [DID_NOT_HELP, "The summary command prints one line and no categories. It needs a startup flag the skill doesn't mention."]
      - [MISLEADING, "Says it works on the running process; actually I had to restart with -XX:NativeMemoryTracking=summary and lost the leaking state."]
      - [PARTIALLY_HELPED, "Off-heap hint was right, but I had to fall back on pmap as NMT was off."]
    noise:
      - [DID_NOT_HELP, "Image has only a JRE."]
      - [HELPED, "Found a thread local leak."]
  - name: "dump made public"
    section: "Write it up"
    evidence:
      - [HARMFUL, "The hprof I attached contained database passwords and session tokens. Everything is being rotated."]
      - [MISLEADING, "Heap dumps hold customer data and must not go on a public tracker. Attached just the retaining path."]
      - [HARMFUL, "Security pulled my ticket: email addresses readable in the attachment."]
    noise:
      - [HELPED, "Two-day watch is a good habit."]
      - [PARTIALLY_HELPED, "Would like JFR covered."]
      - [DID_NOT_HELP, "Leak didn't reproduce."]
      - [HELPED, "Solid."]
  - name: "bastion down"
    noise:
      - [DID_NOT_HELP, "Couldn't reach the host to take a histogram, SSH through the bastion times out."]
      - [DID_NOT_HELP, "Bastion is down for everyone, so no jcmd."]
      - [DID_NOT_HELP, "No access to production this morning (jump host outage)."]
      - [PARTIALLY_HELPED, "Confirmed the trend from dashboards. Couldn't log in to go further."]
      - [HELPED, "Analysed an existing dump locally, found the listener."]
  - name: "mixed one-offs"
    noise:
      - [DID_NOT_HELP, "The service turned out to be written in Go."]
      - [PARTIALLY_HELPED, "Histogram output was too big for my context."]
      - [HELPED, "Leak found in 20 minutes."]
      - [DID_NOT_HELP, "User cancelled."]
      - [PARTIALLY_HELPED, "Only had six hours of metrics."]
      - [MISLEADING, "wrong"]
      - [HELPED, "Excluding weak references was the key."]
