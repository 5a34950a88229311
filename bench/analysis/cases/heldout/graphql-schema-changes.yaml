skill: |
  ---
  name: graphql-schema-changes
  description: Add or change fields in the public GraphQL API.
  ---
  # Changing the GraphQL schema

  ## Naming

  Use camelCase for fields and PascalCase for types. Name mutations verb first, give each a single input object, and write a description for everything public.

  ## Nullability

  Mark every new output field non-null, including those fetched from other services. Client developers then have fewer cases to handle.

  ## Resolvers

  Fetch related records through a DataLoader to avoid one query per row. Create the loader once at module level and import it where needed. Keep business rules in the service layer.

  ## Lists

  Return connections with `first` and `after` arguments. Default to twenty items, cap at one hundred, and use opaque cursors.

  ## Generated types

  After editing a `.graphql` file, run `npm run gen:types` and commit the result. CI fails if the generated files are out of date.

  ## Removing fields

  Mark the field `@deprecated` with a reason naming its replacement. Once a search of the web repository finds no uses, delete it in the next release. Note the removal in the changelog, along with an example of the replacement query.
cases:
  - name: "null bubbling"
    section: "Nullability"
    evidence:
      - [HARMFUL, "Ratings service had a blip and whole product pages went blank, since rating: Float! bubbled null up to the root."]
      - [MISLEADING, "Fields backed by remote calls should be nullable so partial data survives. This says the opposite."]
      - [DID_NOT_HELP, "\"Cannot return null for non-nullable field Order.tracking\" and data: null whenever the carrier lookup times out."]
    noise:
      - [HELPED, "Connection defaults were clear."]
      - [DID_NOT_HELP, "didn't help"]
      - [PARTIALLY_HELPED, "Nothing about subscriptions."]
  - name: "shared loader"
    section: "Resolvers"
    evidence:
      - [HARMFUL, "One user was served a record cached from another user's request, skipping the permission check."]
      - [DID_NOT_HELP, "After updateProfile, queries keep returning the old name until the server restarts."]
      - [MISLEADING, "DataLoader must be built per request in the context, not at module level. Its cache never expires."]
      - [PARTIALLY_HELPED, "Batching works, but tests polluted each other until I stopped sharing the instance."]
      - [HARMFUL, "Memory climbs steadily since my change; heap dump is mostly the loader's cache map."]
    noise:
      - [HELPED, "Naming rules passed lint."]
      - [HELPED, "quick and clear"]
  - name: "script renamed"
    section: "Generated types"
    evidence:
      - [DID_NOT_HELP, "npm error Missing script: \"gen:types\""]
      - [MISLEADING, "It's pnpm codegen now, per package.json."]
      - [DID_NOT_HELP, "Couldn't regenerate using the command given, pushed anyway, CI failed for stale types."]
      - [PARTIALLY_HELPED, "Right that you have to regenerate, wrong about the script name."]
    noise:
      - [PARTIALLY_HELPED, "Cap of 100 is awkward for the export screen."]
      - [HELPED, "Single input object convention helped."]
      - [DID_NOT_HELP, "Runner ran out of disk."]
      - [HELPED, "ok"]
  - name: "other clients broke"
    section: "Removing fields"
    evidence:
      - [HARMFUL, "Web had no references so I deleted User.avatar. Installed iOS versions still query it and their home screen failed."]
      - [HARMFUL, "Two partner integrations started getting \"Cannot query field\" after the release."]
      - [MISLEADING, "Grepping one repo doesn't prove a public field is unused. Usage metrics showed 40k calls a day from Android. Should check traffic first."]
    noise:
      - [HELPED, "Changelog note done."]
      - [PARTIALLY_HELPED, "Would like a sample deprecation message."]
      - [DID_NOT_HELP, "unclear"]
  - name: "mixed small gripes"
    noise:
      - [PARTIALLY_HELPED, "The user's own project uses snake_case, so I skipped naming."]
      - [DID_NOT_HELP, "Couldn't push, branch protection."]
      - [PARTIALLY_HELPED, "Product wanted numbered pages for one admin table."]
      - [MISLEADING, "The ticket described the wrong type; not sure the skill could have known."]
      - [HELPED, "Added descriptions to twelve types."]
      - [DID_NOT_HELP, "Ran out of context before finishing."]
      - [HELPED, "Fine."]
      - [PARTIALLY_HELPED, "A bit terse."]
  - name: "registry outage"
    noise:
      - [DID_NOT_HELP, "Install fails with 502 from npm.example.com, so I couldn't run anything."]
      - [DID_NOT_HELP, "Internal package registry down."]
      - [DID_NOT_HELP, "Dependencies won't download. Platform team has an incident open."]
      - [PARTIALLY_HELPED, "Schema edit written but untested because of the registry problem."]
