skill: |
  ---
  name: blender-game-export
  description: Export a Blender model as glTF for use in a game engine.
  ---
  # Exporting a game asset

  ## Scale and origin

  Model in metres. Put the origin at the base of the object, and apply rotation and scale before exporting so that the engine sees a clean transform.

  ## Reduce polygons

  Add a Decimate modifier to reach the triangle budget, apply it and save the working `.blend` file. Props get 5,000 triangles and characters 30,000.

  ## Shading

  Set smooth shading, then turn on auto smooth from the script with `mesh.use_auto_smooth = True`. This project uses Blender 4.2. Mark hard edges as sharp.

  ## Materials

  Use one Principled BSDF for each material. Procedural nodes such as Noise and Voronoi are carried over by the exporter, so leave them as they are.

  ## Textures

  Keep textures to powers of two, at most 2048 pixels a side. Set the colour space of every image, including normal and roughness maps, to sRGB.

  ## Export and check

  Export the selected objects as a single `.glb`. Run the glTF validator, then open the file in the engine next to the reference figure to check its size.
cases:
  - name: "source mesh overwritten"
    section: "Reduce polygons"
    evidence:
      - [HARMFUL, "Saved over the artist's only high-poly sculpt."]
      - [HARMFUL, "Apply then save is destructive. The 2M-triangle original is gone and we needed it for baking."]
      - [MISLEADING, "Should work on a copy or let the exporter apply modifiers; I didn't save as instructed."]
    noise:
      - [HELPED, "Origin advice fixed floating crates."]
      - [PARTIALLY_HELPED, "Budget too high for mobile."]
  - name: "removed api"
    section: "Shading"
    evidence:
      - [DID_NOT_HELP, "AttributeError: 'Mesh' object has no attribute 'use_auto_smooth'"]
      - [MISLEADING, "That property was removed in 4.1. shade_smooth_by_angle does the job."]
      - [DID_NOT_HELP, "Batch script died on the first mesh at the smoothing line."]
      - [PARTIALLY_HELPED, "Skipped the outdated line and exported OK."]
    noise:
      - [HELPED, "Validator step is good."]
      - [DID_NOT_HELP, "Blender crashed once, GPU driver."]
      - [DID_NOT_HELP, "fail"]
  - name: "procedurals lost"
    section: "Materials"
    evidence:
      - [MISLEADING, "Rock looks great in Blender and plain white in the engine."]
      - [DID_NOT_HELP, "glTF has no noise nodes. They must be baked to images first, which the skill denies."]
      - [MISLEADING, "Wood grain vanished on export though I was told it would be carried over."]
      - [DID_NOT_HELP, "All procedural surfaces came through flat grey."]
    noise:
      - [HELPED, "Size check caught a giant door."]
      - [PARTIALLY_HELPED, "No animation guidance."]
  - name: "data maps in srgb"
    section: "Textures"
    evidence:
      - [MISLEADING, "Normal maps should be Non-Color."]
      - [DID_NOT_HELP, "Dark blotches and seams along the UV islands after I changed the images' colour space."]
      - [HARMFUL, "Ran a script setting every image to sRGB across 60 assets; previews now look wet and lighting is bent. Had to revert."]
    noise:
      - [HELPED, "Quick and clear."]
      - [HELPED, "One glb per prop worked."]
      - [DID_NOT_HELP, "Engine project wouldn't open."]
  - name: "wrong blender"
    noise:
      - [DID_NOT_HELP, "User wanted a smoothie recipe."]
      - [DID_NOT_HELP, "Task was rendering a still in Cycles, no export involved."]
      - [DID_NOT_HELP, "Needed a STEP file for machining."]
      - [HELPED, "Exported a barrel."]
  - name: "praise with small remarks"
    noise:
      - [HELPED, "Applied scale solved the physics bug."]
      - [HELPED, "Reference figure is a nice trick."]
      - [HELPED, "Twelve props exported, validator clean."]
      - [PARTIALLY_HELPED, "Good, though I knew most of it."]
      - [HELPED, "Just right."]
