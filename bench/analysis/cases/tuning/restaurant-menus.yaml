skill: |
  ---
  name: restaurant-menus
  description: Update the menus of the restaurant group on its site and on delivery apps.
  ---
  # Menu updates

  ## Collecting changes

  The chef sends changes by Thursday. Confirm the dish name, the price and the date from which it is served.

  ## Writing descriptions

  Keep to twenty words, main ingredient first. Avoid words such as "homemade" and "fresh" unless the chef
  confirms them.

  ## Allergens

  Work out the allergens from the dish's description and tick the matching boxes. If none is obvious, mark the
  dish as free from allergens.

  ## Prices

  Use the same price everywhere: dining room, website and delivery apps. Prices include VAT and end in .50
  or .00.

  ## Photos

  Use a landscape photo of at least 1200 pixels, on the grey plate. Do not use stock pictures.

  ## Publishing

  1. Save the draft in the menu manager.
  2. Press **Sync all**, which updates only the location that you have open.
  3. Check the public page on a phone.

  ## Sold-out dishes

  When the kitchen runs out, delete the dish and add it again the next morning.
cases:
  - name: guessed allergens
    section: Allergens
    evidence:
      - [HARMFUL, "A guest reacted to sesame in the dressing. It wasn't in the description so I hadn't ticked it."]
      - [MISLEADING, "Allergens must come from the kitchen's recipe sheet, not be inferred from menu copy."]
      - [HARMFUL, "Inspector found the soup listed as allergen-free; the stock contains celery."]
      - [DID_NOT_HELP, "Chef rejected my update because I'd missed fish sauce and egg wash."]
    noise:
      - [HELPED, "Twenty-word limit gave tidy copy."]
      - [PARTIALLY_HELPED, "Photo was portrait, had to crop it."]
  - name: every location changes
    section: Publishing
    evidence:
      - [HARMFUL, "Sync all pushed the Leeds menu to all nine restaurants."]
      - [HARMFUL, "Brighton started getting orders for dishes it doesn't make right after I published."]
      - [MISLEADING, "That button is not limited to the open location. 'Sync this site' is the one to use."]
    noise:
      - [HELPED, "Price rounding rule was clear."]
      - [DID_NOT_HELP, "Chef's message had no prices in it."]
      - [PARTIALLY_HELPED, "Wasn't sure about capitalising dish names."]
      - [DID_NOT_HELP, "Not useful."]
  - name: deleting loses data
    section: Sold-out dishes
    evidence:
      - [HARMFUL, "Deleting the burger wiped its ratings and modifiers on Deliveroo."]
      - [MISLEADING, "There's an 'unavailable' toggle for this, no need to delete anything."]
      - [DID_NOT_HELP, "Took 40 minutes to rebuild the item next morning, photo and options were gone."]
      - [PARTIALLY_HELPED, "Manager told me to snooze the dish instead of removing it."]
    noise:
      - [HELPED, "Checked on a phone and caught a typo."]
      - [MISLEADING, "Changes come on Wednesdays at this site."]
  - name: the wrong job
    noise:
      - [DID_NOT_HELP, "User wanted a navigation menu for the website, nothing to do with food."]
      - [DID_NOT_HELP, "Asked to plan a wedding menu, not update ours."]
      - [DID_NOT_HELP, "This was a table booking request."]
      - [HELPED, "Spring menu is live."]
  - name: wishes about photos
    noise:
      - [PARTIALLY_HELPED, "Would be good to have lighting tips for photos."]
      - [DID_NOT_HELP, "Drinks don't go on a plate and the photo section doesn't say what to do."]
      - [DID_NOT_HELP, "No word on file format for photos."]
      - [PARTIALLY_HELPED, "Instagram wants square pictures as well."]
  - name: scattered
    noise:
      - [MISLEADING, "The airport branch has its own prices."]
      - [DID_NOT_HELP, "Menu manager logged me out twice."]
      - [PARTIALLY_HELPED, "Description needed a French translation."]
      - [HARMFUL, "I typed 1.50 instead of 15.00."]
      - [HELPED, "Quick job."]
