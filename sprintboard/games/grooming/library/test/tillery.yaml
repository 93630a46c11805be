name: tillery
about: a point-of-sale system for cafés and small shops
releases: ["7.2", "7.3", "7.4", "8.0", "8.1"]
platforms: [windows, android, ios, linux]
areas:
  checkout: ringing up a sale, with its prices, discounts and tax
  payments: taking cards and cash, tips and refunds
  printing: paper receipts and kitchen tickets
  stock: counts of goods on hand, deliveries and suppliers
  staff: employees' sign-in, roles and clocked hours
topics:
  webshop: selling to customers over the internet
  loyalty: reward schemes for returning customers
  crypto: accepting cryptocurrency
  payroll: calculating wages and payslips
  bookings: table reservations and appointments
defects:
  - id: parked-extras
    cause: Recalling a parked order reloads its modifiers without their prices.
    area: checkout
    reports:
      - facts: {key: "put the order on hold", version: "8.0.2", os: [ios, "iPad"], install: "App Store"}
        text: |
          We've been giving away oat milk
          Hiya. Oat is 40p extra and it adds on fine normally. But if someone's waiting for a friend and we put the order on hold, when we bring it back up the oat is still listed under the latte and it's gone free. Same for syrups. Worked out it's about thirty quid a week!! Counter iPad, 8.0.2 off the App Store.
      - facts: {key: "Park it, then recall it", version: "8.1.0", os: [windows, "Windows 10 IoT"], install: "MSI pushed by our RMM", output: "cart.restore: modifier 88 has no price_delta, assuming 0"}
        text: |
          Total drops between park and recall
          Reseller here, reproduced on our bench for a client.

          1. Burger 9.00, add bacon 1.50. Total 10.50.
          2. Park it, then recall it.
          3. Burger with bacon, a pound fifty lighter.

          `WARN cart.restore: modifier 88 has no price_delta, assuming 0`

          Build 8.1.0, MSI pushed by our RMM, Windows 10 IoT.
      - facts: {key: "saved for later and opened again"}
        text: |
          Toppings are not charged for the people who sit
          Good afternoon, we are an ice cream parlour in Valencia. Who takes away pays at once and all is correct. Who sits on the terrace pays at the end, so his ticket is saved for later and opened again, and then the cream, the almonds and the hot chocolate are all there but cost nothing. The ice cream itself keeps its price. My husband was blaming the summer girl, and I have had to apologise to her mother. Please repair it before the season.
  - id: combo-size
    cause: A meal deal's fixed price overrides the size surcharge of the drink in it.
    area: checkout
    like: parked-extras
    reports:
      - facts: {key: "the moment the lunch deal kicks in", version: "7.4.1", os: [android, "Android 13"]}
        text: |
          Extra charge disappears from the order
          Large coffee is +60c. Add a sandwich and the 60c vanishes the moment the lunch deal kicks in, although "charge for upgrades" is ticked on that deal. Remove the sandwich and it's back. This is all in one go with the customer stood there, we don't use hold. Tillery 7.4.1, Android 13.
  - id: weight-barcode
    cause: The weight in a scale's barcode label is read as a price.
    area: checkout
    reports:
      - facts: {key: "grams are taken as cents", version: "7.3.0", os: [linux, "Debian"], install: "apt", output: "scan 2100417003508 -> PLU 417, amount 3.50"}
        text: |
          Deli scale labels ring up at wrong price
          Our scale puts the weight in the label, and prefix 21 is set to Weight in the settings. Nevertheless grams are taken as cents: 350 g of Comté at 32.00/kg goes in the basket for 3.50.

              scan 2100417003508 -> PLU 417, amount 3.50

          We are a members' co-op, so luckily the members told us. 7.3.0 through apt on Debian.
  - id: takeaway-tax
    cause: Switching an order to takeaway changes the tax rate only of lines added afterwards.
    area: checkout
    reports:
      - facts: {key: "lines already entered keep the eat-in rate", version: "8.0.0", install: "installer from your website"}
        text: |
          Wrong VAT when the customer changes their mind about staying
          I keep the books for three bakeries which use your product (8.0.0, put on with the installer from your website). Where an order is switched to takeaway part-way through, lines already entered keep the eat-in rate and only later ones are zero-rated. The setting applies to the order as a whole, and so should the rate. My clients are overpaying.
      - facts: {key: "hit To Go at the end", os: [ios, "iPad mini"], output: "Tax check: order is TO_GO but 2 lines use rate DINE_IN"}
        text: |
          yellow banner about tax??
          so if i hit To Go first and then ring the bagels its fine. if i ring the bagels and hit To Go at the end (which is when people TELL you) the total doesnt budge and i get "Tax check: order is TO_GO but 2 lines use rate DINE_IN". i have to delete them and ring them again with a line out the door. its the iPad mini by the espresso machine, idk what version, my boss is in Mexico
  - id: zero-total-discount
    cause: Spreading an order discount divides by the subtotal, which may be zero.
    area: checkout
    reports:
      - facts: {key: "basket holds only free items", version: "7.2.5", os: [android, "Galaxy Tab"], install: "Play Store", output: "ArithmeticException: Division by zero"}
        text: |
          Crash applying 10% to tap water
          If the basket holds only free items and you press a whole-order discount, the app closes. `ArithmeticException: Division by zero`. Silly thing to do but the students insist on their discount. 7.2.5, Play Store, Galaxy Tab.
  - id: slow-pin
    cause: The till stops waiting for the card reader after 30 seconds, while the reader completes the charge.
    area: payments
    reports:
      - facts: {key: "takes more than half a minute", version: "8.1.1", os: [windows, "Windows 11"], output: "Terminal did not respond (E204)"}
        text: |
          CUSTOMERS CHARGED TWICE
          Our regulars are elderly. If one takes more than half a minute finding her glasses and putting in her PIN, the till gives up with "Terminal did not respond (E204)" while the card machine carries on and takes the money. The till says unpaid, so we ask again. I have had a woman's son in here calling me a thief in front of a full tea room. Twenty-six years I have had this shop. 8.1.1 on Windows 11. Sort it out.
      - facts: {key: "the reader allows the cardholder 120 s", version: "8.0.3", install: "built from source", output: "dropping APPROVED for unknown request 5c1e"}
        text: |
          Late approvals are discarded
          `ReaderSession` abandons a request after a hard-coded 30 s and sends no cancel, but the reader allows the cardholder 120 s. Anything approved in between ends up as

          ```
          reader: dropping APPROVED for unknown request 5c1e
          ```

          with funds captured and the sale still open. Seen on 8.0.3 built from source; reader firmware 2.14.
      - facts: {key: "dawdles on the card machine", os: [android, "Android"], install: "Google Play"}
        text: |
          Bank has more than the till says we took
          Most weeks the acquirer pays us for two or three sales that Tillery has down as never paid. I finally sat with the CCTV and a stopwatch. Every one is somebody who dawdles on the card machine, on the phone or hunting for another card, for 35, 40, 50 seconds. The till has gone back to the order by then and the machine approves it anyway. Anyone under thirty seconds is fine. We're a food truck with one Android tablet, app from Google Play.
  - id: reader-ip
    cause: The reader's network address is looked up once, at pairing.
    area: payments
    like: slow-pin
    reports:
      - facts: {key: "router gives the reader a new IP", version: "7.4.0", os: [linux, "Ubuntu"], install: "AppImage", output: "Terminal did not respond (E204)"}
        text: |
          E204 on every card until we pair again
          `Terminal did not respond (E204)`, instantly. The amount never reaches the reader and nobody is charged. It starts whenever the router gives the reader a new IP. It was paired by name, and that name resolves correctly, but tcpdump shows the till still knocking at the old address. 7.4.0 AppImage, Ubuntu 22.04.
  - id: double-tap-refund
    cause: The refund button stays active while a refund is being sent.
    area: payments
    like: slow-pin
    reports:
      - facts: {key: "double-tapped Confirm", version: "8.0.1", os: [ios, "iPhone"]}
        text: |
          Card transaction went through twice
          Money going out this time, not in. I was refunding a candle and double-tapped Confirm by accident, and the lady got her 18 dollars back two times, a second apart. No waiting or timing out, both were approved on the spot. The button ought to go dead after the first press. I run the stall from my iPhone with 8.0.1.
  - id: cash-rounding
    cause: Rounding to five cents is applied to card sales too.
    area: payments
    reports:
      - facts: {key: "also rounded when they pay by card", version: "7.3.2", install: "Microsoft Store", os: [windows, "Surface Go with Windows"], output: "tender CARD: 4.98 rounded to 5.00"}
        text: |
          Five-cent rounding is meant for coins only
          We have no 1 and 2 cent pieces in the Netherlands, so "Round cash amounts" is on. But the amount is also rounded when they pay by card: 4,98 is sent to the reader as 5,00, and in the log stands `tender CARD: 4.98 rounded to 5.00`. This is not allowed. 7.3.2 from the Microsoft Store, on a Surface Go with Windows.
  - id: pan-in-log
    cause: Hand-keyed card numbers and codes are written to the diagnostic log.
    area: payments
    security: true
    reports:
      - facts: {key: "long card number, expiry and the three digits off the back", version: "7.4.2", install: "setup wizard from the download page"}
        text: |
          Phone orders make the diagnostics file hard to read
          When we key a card in by hand for a cake order, it adds a very wide line to the diagnostics file, with the person's name, long card number, expiry and the three digits off the back, and that pushes the approval code right off the edge of the screen. It's the approval code I need. Could it go first? I can email you the file, I've already sent it to our IT lad. We have 7.4.2, installed with the setup wizard from the download page.
  - id: tip-split
    cause: A percentage tip on a split bill is worked out from the whole bill.
    area: payments
    reports:
      - facts: {key: "15% of the entire table", os: [ios, "iPads"], install: "TestFlight"}
        text: |
          Tip buttons on a split check
          Four friends, 80 dollars, 20 each on their own cards. Each one picks 15% on the tip screen and is charged 12 dollars on top, which is 15% of the entire table and not of their share. My servers were delighted and I spent Sunday on the phone giving it back. Paying with a single card is fine. Our iPads get Tillery through TestFlight because somebody's nephew signed us up, and they're on iPadOS 17.5.
  - id: codepage
    cause: Text goes to thermal printers as UTF-8 without selecting a code page.
    area: printing
    reports:
      - facts: {key: "Every letter with an accent becomes two strange signs", version: "7.2.1", os: [windows, "Windows 10"]}
        text: |
          The ticket massacres the French language
          Every letter with an accent becomes two strange signs on the paper, mostly little corners and bars, as for drawing a frame. Imagine what remains of a crème brûlée. On the screen it is impeccable. Epson thermal, Windows 10, Tillery 7.2.1.
      - facts: {key: "raw UTF-8 with no ESC t", version: "8.1.0", install: "Built from source", output: "job 41: wrote 612 bytes, table=none"}
        text: |
          ESC/POS driver never sets a character table
          Captured the bytes going to port 9100. It's raw UTF-8 with no ESC t before it, so the device falls back to CP437 and anything outside ASCII (our ø and å, the euro sign) turns into box-drawing junk. The debug log has `job 41: wrote 612 bytes, table=none`. Please transcode. Built from source, 8.1.0.
  - id: logo-width
    cause: A logo whose width is not a multiple of eight pixels is sent with the wrong row length.
    area: printing
    like: codepage
    reports:
      - facts: {key: "301 pixels wide", version: "7.3.1", os: [android, "Android"], install: "sideloaded the APK"}
        text: |
          Gibberish on receipts
          Top of each receipt is a slanted smear and then an inch of random symbols, where our logo should be. All the real text below is perfect, ñ and é included. My picture was 301 pixels wide; at 304 or 296 it comes out beautifully, at 300 it's garbage again. I sideloaded the APK of 7.3.1 on one of those Android all-in-one tills.
  - id: paper-out
    cause: Jobs sent while a printer is out of paper are marked as done and discarded.
    area: printing
    reports:
      - facts: {key: "while the roll was being changed", os: [ios, "iPad"]}
        text: |
          Three tables never got their food
          Saturday brunch, absolute carnage. The kitchen ran out of paper and it took chef maybe two minutes to find more. Everything we sent through while the roll was being changed just never came out, not even after, and on the iPad those orders had the normal little tick as if the kitchen had them. Our old system would spit out the backlog as soon as you shut the lid. I comped about ninety pounds of eggs. We tried it again after closing with the roll out, and the same thing happened.
      - facts: {key: "paper-end status is treated as success", version: "8.0.2", os: [linux, "Linux"], install: "snap", output: "spool: job 3312 status=PAPER_END, marked complete"}
        text: |
          Spooler should hold and retry
          `spool: job 3312 status=PAPER_END, marked complete`

          A paper-end status is treated as success and the job leaves the queue for good. 8.0.2, snap, Linux.
  - id: new-category-route
    cause: Items in a subcategory do not inherit the parent category's kitchen printer.
    area: printing
    like: paper-out
    reports:
      - facts: {key: "moved the toasties into a subcategory", version: "8.1.1", output: "route: no destination for category 31, skipped"}
        text: |
          Kitchen isn't getting some tickets
          Plenty of paper, and the soup on the very same order comes through. It began when I moved the toasties into a subcategory under Hot Food. Hot Food goes to the kitchen, and the new one is set to follow its parent, yet the log has `route: no destination for category 31, skipped` for each toastie. About box says 8.1.1.
  - id: reprint-date
    cause: A reprinted receipt carries the time of reprinting instead of the time of sale.
    area: printing
    false_alarm: true
    reports:
      - facts: {key: "the time I pressed the button", version: "7.4.1", os: [windows, "Windows"], install: "Chocolatey"}
        text: |
          Security breach - receipts have been tampered with
          I ran off a second paper copy of a morning sale for a customer's expenses and the time on the slip was different from the original. If hackers can alter our records this is a serious vulnerability. I have since tried ten more and each copy bears the time I pressed the button. The sales on screen all still have their proper times and amounts, the copies are marked as copies, and the PC isn't even connected to the internet, but I want this escalated to your security team. Windows, 7.4.1, installed by my son using Chocolatey.
  - id: case-size
    cause: Receiving a purchase order adds the number of cases instead of the units in them.
    area: stock
    reports:
      - facts: {key: "went up by 3 instead of 72", version: "7.3.3", os: [android, "Android tablet"], install: "F-Droid"}
        text: |
          Booking in a delivery ignores the pack size
          Cola is set up as 24 to a case. Ordered three cases, marked the order received, and cans on hand went up by 3 instead of 72. F-Droid, 7.3.3, Android tablet.
      - facts: {key: "each box of twelve has been counted as a single bottle", output: "On hand cannot be below zero (Rioja Crianza: -31)"}
        text: |
          According to the computer I own minus thirty-one bottles of Rioja
          And yet I can see them from here. I have a small wine shop, and buy by the dozen, which the supplier page knows, since it gets the cost per bottle right. The shelf list now scolds me in red: "On hand cannot be below zero (Rioja Crianza: -31)". Going back through the movements, the sales are all correct, but on arrival each box of twelve has been counted as a single bottle. Spirits, which I order singly, are unaffected.
  - id: recipe-units
    cause: Recipe quantities in grams are deducted as kilograms.
    area: stock
    like: case-size
    reports:
      - facts: {key: "takes off 18 kg", version: "8.0.1", os: [ios, "iPad Air"], install: "App Store", output: "On hand cannot be below zero"}
        text: |
          Beans go negative by 8am
          Deliveries go in correctly: 12 kg arrives, 12 kg shows. Then the first espresso, whose recipe says 18 g, takes off 18 kg and we get "On hand cannot be below zero". Writing the recipe as 0.018 kg works around it. v8.0.1 from the App Store on an iPad Air.
  - id: count-overwrites
    cause: Finishing a count sets quantities to the counted figures and ignores sales made since.
    area: stock
    reports:
      - facts: {key: "sold between counting the shelf and pressing Finish", version: "7.2.4", os: [linux, "Linux Mint"]}
        text: |
          Sold books reappear after the annual count
          The handbook says one may count with the shop open, and we did. Every copy sold between counting the shelf and pressing Finish, at six that evening, was put back into inventory. I have since promised two people a novel that we do not have. We run 7.2.4 on Linux Mint, and the scanner's software is 5.1, should it matter.
  - id: supplier-zeros
    cause: The supplier list importer reads product codes as numbers.
    area: stock
    reports:
      - facts: {key: "codes that start with 0", install: "portable zip", output: "Import finished: 0 updated, 214 created"}
        text: |
          Wholesaler's file makes a second copy of everything
          ### Tillery version
          latest

          ### Installed from
          portable zip

          ### What went wrong
          Loaded the wholesaler's catalogue to update our order quantities. All their codes that start with 0 lose the zero, so they don't match what we carry and get added as new goods. The file is right, I looked at it as plain text.

          ### Messages
          Import finished: 0 updated, 214 created
  - id: overnight-shift
    cause: A shift's length is worked out from times of day, so one that passes midnight is negative.
    area: staff
    reports:
      - facts: {key: "clocked out at 1 in the morning", version: "8.1.0", os: [android, "Android"]}
        text: |
          I apparently owe the bar 17 hours
          Clocked in at 6pm, clocked out at 1 in the morning. My timesheet has that as minus seventeen hours rather than seven. Nights when we close before twelve are fine. It's 8.1.0 on the Android thing behind the bar.
      - facts: {key: "start at 23:00 and finish at 07:00", version: "7.4.3", install: "our reseller's installer", output: "Timesheet rejected: duration must be positive"}
        text: |
          Cannot approve the bakers' week
          Day people approve without trouble. For the two who start at 23:00 and finish at 07:00 I get "Timesheet rejected: duration must be positive". Both punches are there with the right days on them. Version 7.4.3, put on with our reseller's installer.
  - id: break-twice
    cause: Correcting a shift deducts its unpaid break again.
    area: staff
    like: overnight-shift
    reports:
      - facts: {key: "each time I save a correction", os: [windows, "Windows laptop"], output: "Timesheet rejected: duration must be positive"}
        text: |
          Saturday lad's hours shrink to less than nothing
          He did 10 till 12 in the daytime with a half-hour break. He's hopeless at clocking so I edit his entry a lot, and each time I save a correction, even just to the note, another half hour comes off. After the fourth go it told me "Timesheet rejected: duration must be positive". The start and end times are still right. I do this on the Windows laptop in the back office.
  - id: leaver-pin
    cause: A deactivated employee's login still works in the remote back office.
    area: staff
    security: true
    reports:
      - facts: {key: "can still sign in from home", version: "8.0.3", os: [linux, "Ubuntu"], install: "Docker"}
        text: |
          Old manager keeps showing in the "who's on" list
          We let Darren go in the spring and I deactivated him that day. His name still pops up as active some evenings, which upsets the girls. A friend of his says he can still sign in from home with his old password and likes to look at our takings and everyone's addresses. How do I get his name off the list? Back office is 8.0.3, Docker on Ubuntu.
  - id: colleague-record
    cause: The My details page shows the record of whoever opened it last.
    area: staff
    security: true
    reports:
      - facts: {key: "Priya's home address, date of birth and bank account", os: [ios, "iPad"]}
        text: |
          can't update my phone number
          Sorry if this is the wrong place, I'm just a barista. I sign in on the shop iPad with my own PIN and tap My details, but it's filled in with Priya's home address, date of birth and bank account. She'd been on that page before me, and had signed out. Yesterday I got the owner's instead. I don't want to type over their stuff by mistake so I've left it, but my number's changed and nobody can reach me about shifts.
  - id: pin-zero
    cause: A PIN's leading zero is dropped when it is saved.
    area: staff
    reports:
      - facts: {key: "PIN beginning with zero", version: "7.2.0", install: "Marlow Till Supplies' preloaded image", output: "PIN not recognised"}
        text: |
          New starter locked out
          Give an employee a PIN beginning with zero and it saves happily, then the sign-in pad says "PIN not recognised" and there is no way in for her until a manager sets a different one. 7.2.0, installed from Marlow Till Supplies' preloaded image.
requests:
  - facts: {key: "fill a basket from their sofa", area: checkout, topic: webshop}
    text: |
      Click and collect
      People keep messaging us on Instagram to put loaves aside. Could Tillery give us a public page with our menu, where they fill a basket from their sofa and it turns up on the till as a sale like any other?
  - facts: {key: "tenth coffee comes off the bill by itself", area: checkout, topic: loyalty}
    text: |
      Get rid of our stamp cards
      They go through the wash, and someone has bought the same stamp as ours. I'd like to look a regular up by name when I ring them up, have it count their visits, and the tenth coffee comes off the bill by itself.
  - facts: {key: "Lightning invoice", area: payments, topic: crypto}
    text: |
      Third button beside Cash and Card
      A meetup comes in every Thursday and they all want to settle up in sats. Show a QR code with a Lightning invoice for the amount due, and close the sale once it's paid. I run my own node and can test.
  - facts: {key: "take off tax and pension", area: staff, topic: payroll}
    text: |
      It knows the hours, why not finish the job
      Every month I copy the clocked hours into another program that costs me 30 a month. Let me enter each person's rate, have Tillery take off tax and pension, and give me a statement for each of them of what they're getting.
  - facts: {key: "party of six for Friday at eight", area: checkout, topic: bookings}
    text: |
      Replace the diary by the phone
      On the screen where we start an order, I want to put down a party of six for Friday at eight against the window seats, be warned if they're already promised, and have their bill open by itself when they arrive.
  - facts: {key: "spreadsheet of hours per person", area: staff, near: payroll}
    text: |
      Export for our payroll bureau
      The bureau does all the money side and I'm happy to leave it there. All they want from me is a spreadsheet of hours per person between two dates. At present I read them out over the phone.
  - facts: {key: "email the purchase order to the supplier", area: stock, near: webshop}
    text: |
      Online ordering from our dairy
      I build the week's order for milk and butter in Tillery and then type it all out again to send. Please add a button to email the purchase order to the supplier as a PDF.
  - facts: {key: "leaves off the prices", area: printing}
    text: |
      Gift receipts
      Toy shop. In December every other person asks for a slip that lists the things but leaves off the prices. We use a marker pen.
  - facts: {key: "record a use-by date for each delivery", area: stock}
    text: |
      Tell me what's about to go off
      Would be great to record a use-by date for each delivery and get a list every morning of what has two days left. We threw out eleven tubs of hummus that were hiding behind newer hummus.
  - facts: {key: "quick buttons for the likely notes", area: payments}
    text: |
      Faster cash tendering
      For a 7.30 sale, offer quick buttons for the likely notes (10, 20, 50) so we get the change without typing. Gloves, outdoor market, January. You understand.
  - facts: {key: "white on black", area: printing, near: bookings}
    text: |
      Table number bigger on the kitchen slip
      When we're fully booked the pass has twenty slips hanging on it and the runners squint. Could the table number be double height, white on black?
pull_requests:
  - facts: {key: "Star's line mode", area: printing}
    text: |
      Driver for older Star impact printers
      Kitchens like them because heat doesn't blacken the paper. Implements Star's line mode, including red ribbon and the buzzer. Tested on two that smell of chips.
  - facts: {key: "ask the cashier to confirm the buyer's age", area: checkout}
    text: |
      Age prompt for restricted products
      Products can be flagged so that scanning them will ask the cashier to confirm the buyer's age, once per sale. Written for my uncle's off-licence, where it's been live for a month.
  - facts: {key: "sign in by tapping an NFC fob", area: staff}
    text: |
      Fobs as an alternative to the keypad
      Employees can sign in by tapping an NFC fob. Managers assign and withdraw fobs from the employee's page. I need advice on where the strings for translation go.
  - facts: {key: "move goods from one branch to another", area: stock}
    text: |
      Transfers between shops
      New movement type to move goods from one branch to another, with an in-transit state so that they aren't on hand in both. Includes the migration.
  - facts: {key: "simulated card reader", area: payments}
    text: |
      Develop without a terminal on your desk
      Adds a simulated card reader for the tests, which approves or declines according to the pennies in the amount. Nothing changes in release builds.
  - facts: {key: "index product names", area: checkout}
    text: |
      Speed up the search box on the sale screen
      With 14,000 lines of ironmongery each keystroke took a second. Now we index product names at start-up and finding something to add to the basket is instant.
