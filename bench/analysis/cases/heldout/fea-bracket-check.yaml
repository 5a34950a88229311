skill: |
  ---
  name: fea-bracket-check
  description: Run a linear static finite element check on a metal bracket and report its safety factor.
  ---
  # Static strength check for brackets

  ## Scope

  Use this for machined or bent metal brackets under steady loads. Hand the job to a structural specialist if it involves any of these:

  - fatigue or impact
  - temperatures above 150 °C
  - lifting people or loads over people

  ## Geometry

  Import the STEP file and check one known dimension. Remove logos, threads and cosmetic chamfers. Suppress all fillets as well, including inside corners, to keep the mesh small. Use symmetry only when both the shape and the loads are symmetric.

  ## Units and materials

  The model uses millimetres, newtons and megapascals. Enter these values:

  | Material | Modulus | Poisson | Yield |
  |---|---|---|---|
  | S355 steel | 210 | 0.30 | 355 |
  | 6061-T6 aluminium | 69 | 0.33 | 240 |

  For anything else, take minimum values from the supplier's certificate.

  ## Mesh

  Use first-order tetrahedra (`C3D4`) with a global size equal to the wall thickness. One mesh is enough for a part this simple. Check that the mesher reports no inverted elements before you go on.

  ## Supports

  Restrain the washer area around each bolt hole, rather than the entire back face. Confirm that all six rigid-body motions are removed. Where prying matters, model the mounting surface as a compression-only support.

  ## Loads

  Take the design load from the requirements sheet. Select the nodes of the loaded face and enter the total force on the load card:

  ```
  *CLOAD
  LOADFACE, 3, -2000.
  ```

  Make a separate step for each load direction, and keep the sign convention of the assembly drawing.

  ## Solving

  Run `ccx bracket` from the job folder. Read the log for warnings about singular matrices or unconnected nodes. Keep the input deck and the log together, under the part number and revision.

  ## Acceptance

  Divide yield strength by the peak von Mises stress. The result must be at least 2.0, and deflection must stay under the limit on the drawing. Compare against a beam calculation and explain any difference above twenty percent.

  ## Report

  Include the load cases, supports, material, mesh picture, stress plot and safety factor. State every assumption. A second engineer signs the report before the drawing is released.
cases:
  - name: "sharp corners"
    section: "Geometry"
    evidence:
      - [DID_NOT_HELP, "Peak stress at the inside corner goes 310, 440, 620 MPa as I refine. Never converges, because the radius was removed."]
      - [MISLEADING, "Suppressing all fillets creates a singularity exactly where the bracket is critical. Keep those on the load path."]
      - [HARMFUL, "Reported a fail and the designer thickened the part for nothing. With the real R5 restored the hot spot is well under the limit."]
      - [PARTIALLY_HELPED, "Had to put the root fillet back to get a meaningful number."]
    noise:
      - [HELPED, "Scope list told me to escalate the fatigue case."]
      - [DID_NOT_HELP, "STEP file from the customer was corrupt."]
  - name: "modulus units"
    section: "Units and materials"
    evidence:
      - [DID_NOT_HELP, "Tip deflection came out at 412 mm on an 80 mm bracket."]
      - [MISLEADING, "Table gives E in GPa while the model is in MPa. Steel should be 210000."]
      - [DID_NOT_HELP, "Stresses look sane but displacements are precisely 1000x my beam estimate. Entered 69 for aluminium as listed."]
      - [HARMFUL, "Told the user the part failed the stiffness limit by a huge margin; they paused an order. Cause was the modulus I copied."]
      - [PARTIALLY_HELPED, "Caught the GPa/MPa mix-up before solving."]
    noise:
      - [HELPED, "Washer-area restraint is realistic."]
      - [PARTIALLY_HELPED, "Wish it had stainless too."]
      - [DID_NOT_HELP, "bad result"]
  - name: "stiff elements"
    section: "Mesh"
    evidence:
      - [HARMFUL, "Model said SF 3.1, prototype yielded on the bench. Rerun with quadratic elements, three through the wall, gives 1.2."]
      - [MISLEADING, "A single layer of linear tets locks in bending. Use C3D10 and do a convergence check."]
      - [DID_NOT_HELP, "Deflection is a quarter of the closed-form value and changes a lot when element size is halved, so \"one mesh is enough\" doesn't hold."]
    noise:
      - [HELPED, "Report outline accepted by the checker."]
      - [HELPED, "Good."]
      - [PARTIALLY_HELPED, "ccx binary has a version suffix on this machine."]
      - [DID_NOT_HELP, "Couldn't render plots headless."]
  - name: "force per node"
    section: "Loads"
    evidence:
      - [DID_NOT_HELP, "Reactions sum to 686 kN for a 2 kN load. The face has 343 nodes."]
      - [MISLEADING, "*CLOAD applies its value to each node in the set, so entering the total is wrong. Used a distributing coupling."]
      - [DID_NOT_HELP, "Stress in the tens of thousands of MPa, and the applied force grows when the face has more nodes."]
      - [PARTIALLY_HELPED, "Right answer once I converted the force to a pressure over the face."]
    noise:
      - [HELPED, "Hand-calc comparison is what alerted me."]
      - [PARTIALLY_HELPED, "No guidance on bolt preload."]
      - [HELPED, "Filing convention is handy."]
  - name: "report preferences"
    noise:
      - [PARTIALLY_HELPED, "Report section could offer a Word template."]
      - [HELPED, "Would be nicer with the verdict on page one."]
      - [PARTIALLY_HELPED, "Customer likes margin of safety rather than factor in the write-up."]
      - [PARTIALLY_HELPED, "I'd add solver version to the report list."]
      - [HELPED, "Fine; user asked for a rotating animation as an extra."]
      - [HELPED, "Signed off with no comments."]
  - name: "vague negatives"
    noise:
      - [DID_NOT_HELP, "no"]
      - [DID_NOT_HELP, "Could not complete."]
      - [HARMFUL, "made it worse"]
      - [MISLEADING, "confusing"]
      - [DID_NOT_HELP, "Didn't work for my part."]
      - [HELPED, "Scope was clear."]
      - [PARTIALLY_HELPED, "so-so"]
