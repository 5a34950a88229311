skill: |
  ---
  name: museum-accession
  description: Take a donated object into a small museum's permanent collection.
  ---
  # Accessioning an object

  ## Receive the object

  Give the depositor a signed entry form that describes the object and states that the museum has not yet accepted it. Record their contact details and the date by which it will be collected if declined. Tie a temporary tag to the object.

  ## First storage

  Take new arrivals straight to the main store and shelve them beside objects of the same material, so that they settle in the right climate. Leave textiles and wooden items unwrapped to let them breathe.

  ## Provenance

  Ask how and when the donor came by the object, and copy any receipts or letters. Refer these to the curator before going further:

  - archaeological material;
  - ivory, feathers or other wildlife products;
  - human remains or sacred objects;
  - art with a gap in its ownership between 1933 and 1945.

  ## Transfer of title

  Once the collections committee approves, send the donor a letter of thanks. The object is the museum's property from the date of that letter, and no further paperwork is needed. File a copy with the committee minutes.

  ## Numbering

  Numbers take the form `YEAR.LOT.ITEM`, with letters for detachable parts:

  ```
  2026.14.1     teapot
  2026.14.1a    its lid
  2026.14.2     milk jug
  ```

  Take the next lot number from the bound register. Never reuse a number, even when an object has left the collection.

  ## Marking

  Mark every object in an inconspicuous place. Brush on a base coat of Paraloid B-72 in acetone, write the number in pigment ink and seal it with a top coat. The method is safe on all materials.

  ## Catalogue record

  Enter the object name, maker, date, materials, dimensions in millimetres, condition and location. Photograph each side with a scale and a colour card. Describe what you can see, and attribute anything else to its source.

  ## Donor's tax receipt

  If the donor wants to claim a deduction, estimate the market value from recent auction results and state it on museum letterhead. Send the receipt within thirty days and keep a copy in the object file.
cases:
  - name: "no quarantine"
    section: "First storage"
    evidence:
      - [HARMFUL, "Moths from a donated uniform have spread to two bays of costume."]
      - [MISLEADING, "No isolation or pest inspection before the main store. The conservator stopped me."]
      - [HARMFUL, "Fresh frass under the chair we shelved last month, and now under its neighbours too."]
      - [PARTIALLY_HELPED, "Bagged and froze the rug first, contrary to the skill."]
    noise:
      - [HELPED, "Entry form wording is good."]
      - [DID_NOT_HELP, "Collections database was locked."]
  - name: "no deed of gift"
    section: "Transfer of title"
    evidence:
      - [MISLEADING, "A thank-you letter doesn't transfer ownership. We need a deed signed by the donor."]
      - [HARMFUL, "Donor's heirs say it was a loan and we hold nothing with her signature saying otherwise."]
      - [DID_NOT_HELP, "Registrar wouldn't accept the file, no deed of gift. Skill said no further paperwork."]
    noise:
      - [HELPED, "Numbering example made parts easy."]
      - [PARTIALLY_HELPED, "Provenance list could add firearms."]
      - [DID_NOT_HELP, "not helpful"]
  - name: "solvent damage"
    section: "Marking"
    evidence:
      - [HARMFUL, "Acetone melted a patch on a celluloid comb."]
      - [MISLEADING, "\"Safe on all materials\" is false. Paper gets pencil, textiles get a sewn label."]
      - [HARMFUL, "Base coat lifted the finish on a lacquer box. Permanent."]
      - [HARMFUL, "Volunteer followed my instructions on a 1960s toy and the plastic went white and crazed."]
      - [DID_NOT_HELP, "Couldn't use it for photographs and there is no alternative given."]
    noise:
      - [HELPED, "Fine for our ceramics."]
      - [HELPED, "Catalogue fields complete."]
      - [PARTIALLY_HELPED, "Wanted inches."]
  - name: "museum values the gift"
    section: "Donor's tax receipt"
    evidence:
      - [MISLEADING, "The receiving museum must not appraise gifts. Donor needs an independent appraiser."]
      - [HARMFUL, "I put $8,000 on letterhead and the director had to retract it in writing."]
      - [DID_NOT_HELP, "Accountant bounced the receipt; it should describe the object and give no figure."]
    noise:
      - [HELPED, "Ivory referral was spot on."]
      - [DID_NOT_HELP, "Donor never answered."]
  - name: "catalogue wishes"
    noise:
      - [PARTIALLY_HELPED, "Catalogue record could suggest a controlled vocabulary."]
      - [PARTIALLY_HELPED, "Would like a weight field."]
      - [HELPED, "Good. Maybe add a photo file naming convention."]
      - [PARTIALLY_HELPED, "Our curator wants inscriptions transcribed in the record."]
      - [PARTIALLY_HELPED, "Bilingual descriptions aren't addressed."]
      - [HELPED, "Done without trouble."]
  - name: "contentless"
    noise:
      - [DID_NOT_HELP, "Didn't work for me."]
      - [DID_NOT_HELP, "-"]
      - [MISLEADING, "off"]
      - [HARMFUL, "bad result"]
      - [HELPED, "Helpful."]
      - [PARTIALLY_HELPED, "so-so"]
