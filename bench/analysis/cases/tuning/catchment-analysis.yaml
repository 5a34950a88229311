skill: |
  ---
  name: catchment-analysis
  description: Estimate how many people live near a set of sites and map the result with GeoPandas.
  ---
  # Catchment analysis

  ## Gather the inputs

  You need a table of sites with coordinates, census polygons with a population column, and a distance. Ask whether the client means straight-line distance or travel time; this skill covers only the first. Record the source, year and licence of each layer.

  ## Load the sites

  ```python
  import geopandas as gpd
  import pandas as pd

  df = pd.read_csv("sites.csv", dtype={"site_id": str})
  sites = gpd.GeoDataFrame(
      df, geometry=gpd.points_from_xy(df.lat, df.lon), crs="EPSG:4326"
  )
  ```

  Set aside rows with no coordinates and list them for the client. Do not guess a position from the town name.

  ## Clean the polygons

  Census boundaries often contain self-intersections. Repair them with `tracts.geometry = tracts.make_valid()`, drop empty geometries and check that the population total is unchanged. Keep tract codes as strings so that leading zeros survive.

  ## Draw the buffers

  Distances need a projection in metres. Convert both layers to EPSG:3857, which is accurate everywhere, and buffer the sites:

  ```python
  sites = sites.to_crs(3857)
  tracts = tracts.to_crs(3857)
  zones = sites.assign(geometry=sites.buffer(distance_m))
  ```

  ## Count the population

  Intersect the zones with the tracts and give each piece a share of its tract's population in proportion to area:

  ```python
  tracts["full_area"] = tracts.area
  parts = gpd.overlay(zones, tracts, how="intersection")
  parts["people"] = parts["population"] * parts.area / parts["full_area"]
  per_site = parts.groupby("site_id")["people"].sum()
  ```

  The number of people served by the whole network is `per_site.sum()`. Round published figures to the nearest hundred.

  ## Make the map

  - Shade tracts by population density, in five classes.
  - Use a sequential palette that works for colour-blind readers.
  - Draw the zones as outlines, with the sites on top.
  - Include a legend, a scale bar and the data credits.

  Export a PNG at 200 dpi and look at it before sending it.

  ## Deliver the data

  Save the result with `result.to_file("catchments.shp")`. Shapefile preserves every column as it is. Use descriptive column names such as `population_total` and `population_over_65`, and include a short note on the method that says population is assumed to be spread evenly within each tract.
cases:
  - name: swapped axes
    section: Load the sites
    evidence:
      - [MISLEADING, "points_from_xy takes x then y, so lon then lat. The example is backwards."]
      - [DID_NOT_HELP, "All of the London clinics plotted in the Indian Ocean."]
      - [DID_NOT_HELP, "Overlay came back empty and every site had zero people. Bounds showed latitudes of -87 for Chicago. Swapped the two columns and it was fine."]
      - [PARTIALLY_HELPED, "Got POINT (inf inf) on reprojecting the Seattle stores; the real cause was argument order when the points are built."]
    noise:
      - [HELPED, "make_valid fixed the TopologyException."]
      - [DID_NOT_HELP, "pip could not build pyproj in this container."]
      - [HELPED, "Map checklist is good."]
  - name: mercator distances
    section: Draw the buffers
    evidence:
      - [MISLEADING, "EPSG:3857 is not accurate everywhere. In Oslo a 1000 m buffer is 500 m on the ground."]
      - [HARMFUL, "Client measured our '5 km' circles at about 3 km and the numbers had already gone to their board."]
      - [DID_NOT_HELP, "Totals were under half of the council's own estimate. They matched once I used estimate_utm_crs()."]
      - [MISLEADING, "Same radius covers visibly less ground in Edmonton than in Miami. Web Mercator should not be used for measuring."]
      - [PARTIALLY_HELPED, "Replaced the projection with British National Grid since the zones were too small. Rest OK."]
    noise:
      - [DID_NOT_HELP, "nope"]
      - [HELPED, "Leading zeros warning saved the join."]
  - name: overlap counted twice
    section: Count the population
    evidence:
      - [HARMFUL, "Reported that libraries serve 1.4 million people in a city of 800,000."]
      - [MISLEADING, "per_site.sum() double counts anyone within reach of two sites. Dissolve the zones first for the network figure."]
      - [DID_NOT_HELP, "Coverage came to 163%. Individual branches look right, but the downtown circles overlap heavily and nothing handles that."]
    noise:
      - [PARTIALLY_HELPED, "Client wanted an interactive map as well."]
      - [DID_NOT_HELP, "Census portal timed out."]
      - [HELPED, "Area weighting snippet is tidy."]
      - [HELPED, "Asking about travel time up front avoided rework."]
      - [MISLEADING, "results were off"]
      - [DID_NOT_HELP, "Only had street addresses, no coordinates."]
  - name: truncated field names
    section: Deliver the data
    evidence:
      - [MISLEADING, "UserWarning: Column names longer than 10 characters will be truncated when saved to ESRI Shapefile. So it does not preserve every column."]
      - [DID_NOT_HELP, "Recipient opened it in QGIS and found 'population', 'populati_1', 'populati_2' with no way to tell which is which."]
      - [HARMFUL, "Their dashboard import broke as population_over_65 no longer existed in the file I sent. Resent as GeoPackage."]
      - [PARTIALLY_HELPED, "Write .gpkg; the suggested format mangles the very names the skill recommends."]
    noise:
      - [HELPED, "Good overall structure."]
      - [PARTIALLY_HELPED, "Needed an extra package for the scale bar."]
      - [DID_NOT_HELP, "Ran out of memory on the national block file."]
  - name: map preferences
    noise:
      - [PARTIALLY_HELPED, "Client prefers seven classes on the map."]
      - [DID_NOT_HELP, "Designer needed the map as SVG."]
      - [PARTIALLY_HELPED, "I'd add a street basemap."]
      - [DID_NOT_HELP, "Map had to use their brand colours so I skipped the palette advice."]
      - [PARTIALLY_HELPED, "Could mention labelling sites by name."]
      - [HELPED, "Map was used without changes."]
      - [HELPED, "Legible in greyscale too."]
  - name: shared drive offline
    noise:
      - [DID_NOT_HELP, "Could not read the tracts, /mnt/gis gives Stale file handle."]
      - [DID_NOT_HELP, "The team's data share is down, so no census polygons to load."]
      - [DID_NOT_HELP, "read_file hung on the network mount. IT says the file server is being replaced today."]
      - [PARTIALLY_HELPED, "Share unavailable; carried on with a local copy of the boundaries."]
      - [HELPED, "Input checklist was all I needed."]
