name: inglenook
about: a self-hosted home-automation hub
releases: ["4.6", "4.7", "4.8", "5.0", "5.1"]
platforms: [linux, macos, windows, freebsd]
areas:
  radios: pairing and talking to Zigbee and Z-Wave devices
  automations: rules, with their triggers, conditions and schedules
  dashboard: the web page of live tiles and controls
  history: stored sensor readings, their graphs and energy totals
  backups: saving and restoring a copy of the whole hub
topics:
  voice: control by speech
  relay: a hosted service for reaching the hub from outside the home
  video: recording or analysing camera footage
  phone-app: native apps for phones and watches
  failover: running several hubs as one cluster
defects:
  - id: midnight-window
    cause: A time condition whose end is earlier than its start is never true.
    area: automations
    reports:
      - facts: {key: "between 22:30 and 06:00", version: "5.0.2", os: [linux, "Debian 12"], install: "apt repo", output: "rule night_path: condition 1 not met, skipping"}
        text: |
          Landing light never comes on for the 3am bathroom trip
          Motion on the landing should bring the lamp up to 5%, only between 22:30 and 06:00. It has not fired once. If I change the hours to 22:30 and 23:55 and walk past, there it is. My toes would like this looked at.

              02:47:11 rule night_path: condition 1 not met, skipping

          Inglenook 5.0.2 from your apt repo, Debian 12 on an old thin client.
      - facts: {key: "from is later in the day than until", version: "5.1.0", install: "installed from a git checkout"}
        text: |
          TimeRange.contains() can't wrap
          My hub is 5.1.0, installed from a git checkout, so I read `conditions/clock.py`: the test is `start <= now < end`. So whenever from is later in the day than until, no moment satisfies it and the rule is dead, without any warning. Confirmed with 23:00/01:00. Needs an `or` branch.
      - facts: {key: "cheap from 23 h until 7 h of next morning", os: [windows, "Windows 11"]}
        text: |
          Boiler is not heating in the cheap hours
          Hello, excuse my English. In my country the electricity is cheap from 23 h until 7 h of next morning. I made a rule: if tank is under 45 degrees, and time is inside these hours, then switch on the boiler. Every morning the shower is cold. My neighbour told me to make two rules, one until 23:59 and the other beginning at 00:00, and like this it works perfectly! But I think one should be enough, no? The computer has Windows 11 and the relay is a Shelly with firmware 1.4.
  - id: sunday-condition
    cause: The weekday picker saves Sunday as 7, while the engine counts it as 0.
    area: automations
    like: midnight-window
    reports:
      - facts: {key: "Sunday is the only day that fails", version: "4.8.3", install: "Docker image", output: "condition 1 not met, skipping"}
        text: |
          Night light rule is skipped although its condition holds
          The rule has one condition, day of week, with all seven boxes ticked and no hours set. Sunday is the only day that fails:

          ```
          rule nursery_glow: condition 1 not met, skipping
          ```

          The saved file has `days: [1,2,3,4,5,6,7]`. Swapping the 7 for a 0 by hand cures it until I next touch the picker. Official Docker image, 4.8.3.
  - id: dst-twice
    cause: A fixed-time trigger fires twice in the hour that repeats when the clocks go back.
    area: automations
    reports:
      - facts: {key: "the night the clocks went back", version: "4.7.1", os: [freebsd, "FreeBSD 14"], install: "pkg install"}
        text: |
          Fish got fed twice
          The feeder is scheduled for 01:30 daily (they're nocturnal catfish, don't ask). On the night the clocks went back it ran at 01:30, and an hour later at the other 01:30. Once a day should mean once.

          4.7.1 via pkg install on FreeBSD 14. Fish are fine, if smug.
  - id: delay-reload
    cause: Saving any rule reloads them all and cancels the waits in progress.
    area: automations
    reports:
      - facts: {key: "saved a completely unrelated rule", version: "5.1.1", os: [linux, "Raspberry Pi OS"], output: "engine: reloading 41 rules, 1 pending task cancelled"}
        text: |
          Sprinklers ran for NINE HOURS
          Open valve, wait 20 minutes, close valve. That is the entire thing. Ten minutes into it I saved a completely unrelated rule about the doorbell and went to work.

              07:10:02 engine: reloading 41 rules, 1 pending task cancelled

          That "pending task" was my lawn. I am on a water meter. Who decided that editing one thing should throw away what everything else is in the middle of? 5.1.1, Raspberry Pi OS.
      - facts: {key: "whenever I press Save in the rule editor during those minutes", install: "pipx"}
        text: |
          Steps after a pause sometimes don't happen
          Took me ages to see the pattern. The bathroom fan goes on, there's a quarter-hour delay, then it goes off. Most days that's what happens. But whenever I press Save in the rule editor during those minutes, no matter which one I'm editing, the second half never runs and the fan drones on until someone notices. Same with the towel rail. I tinker a lot in the evenings, which is also when the kids have baths, hence the mystery. Installed with pipx under Python 3.12.
  - id: string-compare
    cause: Numeric thresholds typed with a decimal point are compared as text.
    area: automations
    reports:
      - facts: {key: "compared alphabetically", version: "4.6.4", os: [macos, "Mac mini"], install: "Homebrew", output: "trigger check: '9.5' > '26.5' -> True"}
        text: |
          Greenhouse vent opens on cold mornings
          Trigger is temperature above 26.5. With debug on:

              trigger check: '9.5' > '26.5' -> True

          So they're being compared alphabetically. A whole-number threshold behaves. Homebrew build of 4.6.4 on a Mac mini.
  - id: sun-polar
    cause: The scheduler crashes on days without a sunset.
    area: automations
    reports:
      - facts: {key: "the sun does not set here", os: [linux, "Ubuntu"], install: "snap", output: "ValueError: math domain error"}
        text: |
          No timed rules at all during midnight sun
          Greetings from Tromsø. For two months the sun does not set here, and since that began none of my scheduled things run, including those with a plain clock time.

          ```
          File "schedule/solar.py", line 58, in hour_angle
          ValueError: math domain error
          ```

          I would expect the one sunset rule to be passed over and the others to carry on. I use the snap on Ubuntu 24.04, whatever it has refreshed itself to.
  - id: rejoin-address
    cause: A Zigbee device that rejoins with a new short address is still addressed by its old one.
    area: radios
    reports:
      - facts: {key: "keeps sending to 0x4f21", version: "5.0.0", os: [linux, "Arch Linux"], install: "AUR package", output: "delivery failed: no ack after 3 attempts"}
        text: |
          Device announce does not update the NWK table
          Sniffed it. Plug loses mains, comes back, rejoins and announces short address 0x9b07. The hub keeps sending to 0x4f21, the one it had before:

              zigbee: delivery failed: no ack after 3 attempts

          Restarting the hub rebuilds the table and all is well. 5.0.0, AUR package, Arch Linux; coordinator firmware 7.4.1. Bisects to the commit which put a cache in front of the IEEE lookup.
      - facts: {key: "turns the bulb off at the wall and on again", version: "5.1.0", os: [macos, "iMac"]}
        text: |
          Bulbs go deaf after my mother-in-law visits
          She turns the bulb off at the wall and on again, as a normal person would. It lights up and gets back on the Zigbee network (the device list shows it freshly seen, with a different four-character address from before), but it ignores anything I send. No need to re-pair: quitting Inglenook and starting it again brings it round. We're running 5.1.0 on the iMac in the study.
      - facts: {key: "came back with a new network address", version: "5.0.3", install: "docker compose", output: "route discovery for 0x77c2 timed out"}
        text: |
          After power cut: hub on UPS survives, sockets uncontrollable
          **Version:** 5.0.3
          **Installation:** docker compose
          **Host system:** _No response_

          **What happened?**
          Two-minute outage. Each of the five Zigbee sockets that came back with a new network address now refuses commands; the three that kept theirs are OK. The log goes on about addresses that nothing has any more.

          **Log**
          `route discovery for 0x77c2 timed out`
  - id: sleepy-config
    cause: Settings for sleeping battery devices are sent at once instead of being queued until they wake.
    area: radios
    like: rejoin-address
    reports:
      - facts: {key: "hold the message until the sensor next wakes", version: "4.8.0", os: [windows, "Windows 10"], install: "MSI", output: "delivery failed: no ack after 3 attempts"}
        text: |
          Zigbee device doesn't receive what the hub sends
          Changing the sensitivity of a battery motion sensor gives `delivery failed: no ack after 3 attempts`. It has never lost power, its address is the one it was paired with, and restarting the hub changes nothing. If I keep jabbing its button so that it stays awake, the setting goes through. The manual says the hub will hold the message until the sensor next wakes; evidently it sends straight away and gives up.

          4.8.0 (MSI) on Windows 10.
  - id: signed-temp
    cause: Z-Wave temperatures are decoded as unsigned numbers.
    area: radios
    reports:
      - facts: {key: "as soon as it drops below zero", version: "4.7.0", install: "pip"}
        text: |
          It is not six thousand degrees in my garden
          The outdoor Z-Wave thermometer is accurate right down to freezing, but as soon as it drops below zero the hub believes it's six and a half thousand degrees out. The maker's own USB tool reads the same sensor correctly. I got 4.7.0 with pip.
      - facts: {key: "should be read as two's complement", os: [linux, "NixOS"], output: "SENSOR_MULTILEVEL node=14 raw=ff4c precision=1 value=6535.6"}
        text: |
          Freezer probe: wrong decoding of multilevel frame
          ```
          zwave: SENSOR_MULTILEVEL node=14 raw=ff4c precision=1 value=6535.6
          ```
          The probe sits at minus 18. Those two bytes should be read as two's complement, per the command class spec, which gives -180 and so -18.0. The fridge probe, same model, is always above zero and always right. The stick is a 700 series with SDK 7.19 and the host is NixOS.
  - id: key-in-public-status
    cause: The status page that needs no login includes the Zigbee network key.
    area: radios
    security: true
    reports:
      - facts: {key: "the full network key", version: "5.1.1", install: "Docker"}
        text: |
          Mesh status JSON is too long for my uptime checker
          I point a free external uptime service at `/status/zigbee`, handy because that address needs no login. Since I pulled the 5.1.1 Docker image the reply is over their size limit. It used to be a few counters and now it has the channel, the PAN id, the full network key and every paired device, door lock included. Could the device list at least be made optional?
  - id: join-timer
    cause: The pairing countdown is sent in tenths of a second, so pairing closes early.
    area: radios
    false_alarm: true
    reports:
      - facts: {key: "closes after 12 seconds", version: "4.6.2", os: [windows, "Windows"], output: "permit_join closed by coordinator"}
        text: |
          SECURITY: is somebody attacking my Zigbee network??
          I click Add device, it promises two minutes, and pairing closes after 12 seconds with `permit_join closed by coordinator`. I did not close it!! This has to be an exploit, please treat as urgent.

          Edit: asking for four minutes gets me 24 seconds, always exactly a tenth. Same at our cabin with no other house for miles. Nothing unknown has joined and nothing can join once it's closed. Still feels like a vulnerability to me. 4.6.2 on Windows.
  - id: second-gang
    cause: Commands for multi-channel Z-Wave devices always go to the first endpoint.
    area: radios
    reports:
      - facts: {key: "both channels click relay one", os: [freebsd, "FreeBSD jail"], install: "built from ports"}
        text: |
          Double relay: second channel operates the first
          Z-Wave two-gang module, included without complaint, two switches created. However, both channels click relay one, whether I use the API, a rule or the page. With a sniffer I can see that the frames go out without any endpoint wrapper. The module behaved on my previous controller, and its firmware is 3.4. Everything lives in a FreeBSD jail, built from ports. I can lend the module to a developer in the EU if that helps.
  - id: socket-no-reconnect
    cause: The page never reopens its live connection after the device showing it has slept.
    area: dashboard
    reports:
      - facts: {key: "after its screen has been asleep", version: "5.0.1", os: [linux, "Fedora"], install: "RPM"}
        text: |
          Wall tablet shows the garage shut while I'm looking at it open
          The tiles are live when the page has just been loaded. But after its screen has been asleep, the hall tablet sticks with whatever was true when it dozed off, every tile, until someone pulls to refresh. Nothing tells you it's out of date. Hub is the 5.0.1 RPM on Fedora.
      - facts: {key: "no attempt to open another", version: "4.8.2", output: "live.js: socket closed (1006)"}
        text: |
          Front end doesn't reconnect on resume
          Shut the laptop lid with the overview open, lift it five minutes later. Console has `live.js: socket closed (1006)` and the network tab shows no attempt to open another. All values frozen until F5. Firefox 131 against hub 4.8.2.
  - id: group-tile
    cause: A group tile subscribes only to its first member.
    area: dashboard
    like: socket-no-reconnect
    reports:
      - facts: {key: "only follows the first lamp in the group", version: "5.1.0", os: [macos, "macOS Sonoma"], install: "brew install inglenook"}
        text: |
          Tile is stale until I refresh
          This is on a freshly loaded page on a screen that's been on the whole time. My Downstairs tile only follows the first lamp in the group. Switch any of the other four and their own tiles change instantly, while the combined one sits there until a reload. Reordering the members changes which lamp it listens to.

          `brew install inglenook`, 5.1.0, macOS Sonoma.
  - id: guest-camera
    cause: A guest link shows every room when the room in its address is removed.
    area: dashboard
    security: true
    reports:
      - facts: {key: "our bedroom camera", os: [linux, "Ubuntu Server"]}
        text: |
          Back arrow on guest link takes lodgers to a confusing page
          We let out the annexe and give visitors a guest link restricted to its heating and two lamps. Last week's couple told us, very nicely, that they had got lost: the little back arrow had taken them to a page with all of our own tiles, our bedroom camera playing and the front door button working, and they couldn't find the way back to their thermostat. Could there be a Home button, or a bigger heading? They were in their seventies. The hub is on Ubuntu Server.
  - id: slider-scroll
    cause: Sliders take a vertical swipe for a drag.
    area: dashboard
    reports:
      - facts: {key: "thumb happens to land on a slider", version: "4.7.3", install: "the one-line install script"}
        text: |
          Scrolling the page changes brightness
          On a touch screen, if your thumb happens to land on a slider as you swipe up, the page stays put and the dimmer jumps to wherever you touched. I have woken the baby twice. 4.7.3, set up with the one-line install script.
  - id: delete-tab
    cause: The page cannot render once its default tab has been deleted.
    area: dashboard
    reports:
      - facts: {key: "deleted the tab that was marked as default", version: "5.0.2", os: [windows, "Windows Server 2022"], output: "TypeError: Cannot read properties of undefined (reading 'tiles')"}
        text: |
          White page
          deleted the tab that was marked as default, now the whole page is white in every browser and i cant get to the layout editor to pick another

          TypeError: Cannot read properties of undefined (reading 'tiles')

          5.0.2 / Windows Server 2022
  - id: emoji-tile
    cause: Long tile labels are cut in the middle of an emoji, which breaks rendering.
    area: dashboard
    like: delete-tab
    reports:
      - facts: {key: "emoji falls right where a long label gets shortened", install: "Helm chart", output: "URIError: malformed URI sequence"}
        text: |
          Overview completely blank after my daughter renamed her lamp
          All tabs are still there in the layout file and the default is valid, I checked that first. The culprit is the name "Matilda's very own lamp 🦄". If the emoji falls right where a long label gets shortened, nothing at all is drawn and the console says `URIError: malformed URI sequence`. One letter more or less in front and the page is back. Deployed with the Helm chart on Kubernetes 1.30; sorry, I'm away from home and can't look up which Inglenook that is.
  - id: meter-reset
    cause: Energy totals subtract readings without noticing that a counter has restarted from zero.
    area: history
    reports:
      - facts: {key: "its kWh counter started again from nothing", version: "4.8.1", os: [linux, "Linux Mint"], install: ".deb"}
        text: |
          Apparently my dishwasher generates electricity
          I factory-reset the metering plug, so its kWh counter started again from nothing, having been at a bit over 400. The consumption chart for that day now has a bar going 400 below the axis, and the month's bill estimate is a refund. Would that it were so. 4.8.1 from the .deb, on Linux Mint.
      - facts: {key: "rolls over to 0 after 9999.9", version: "5.1.1", output: "rollup: sensor.heatpump_kwh daily delta -9987.4"}
        text: |
          Yearly sum ruined by one day
          The heat pump's register has few digits and rolls over to 0 after 9999.9. It did so, and the nightly job simply took last minus first:

              inglenook 5.1.1 maintenance started
              rollup: sensor.heatpump_kwh daily delta -9987.4

          The raw readings are all correct. A cumulative value going down ought to be treated as a new cycle.
  - id: solar-double
    cause: The net total subtracts exported solar energy twice.
    area: history
    like: meter-reset
    reports:
      - facts: {key: "export is being taken off twice", version: "5.0.3", os: [freebsd, "FreeBSD"]}
        text: |
          Negative daily consumption in the energy chart
          On bright days the house is charted as having used less than nothing. I keep a spreadsheet (retired engineer) and can tell you that all three counters rise steadily and none has ever been reset.

          | | kWh |
          |---|---|
          | bought | 3 |
          | made by the panels | 20 |
          | sold | 14 |

          Those are from the meters themselves. Use should be 3 + 20 - 14 = 9. The chart is 14 short of that, and on every day I have examined the shortfall equals what was sold, so export is being taken off twice. Inglenook 5.0.3 under FreeBSD.
  - id: purge-lock
    cause: The nightly purge deletes in one transaction, so new readings are dropped meanwhile.
    area: history
    reports:
      - facts: {key: "while old readings are being purged", version: "4.6.0", os: [linux, "Alpine Linux"], install: "pip in a venv", output: "sqlite3.OperationalError: database is locked"}
        text: |
          Gap in every graph from 04:00 to about 04:25
          Each night, while old readings are being purged, new ones are thrown away, with `sqlite3.OperationalError: database is locked` for each. It's one giant DELETE on a 9 GB file. Moving the purge moves the gap. 4.6.0, pip in a venv, Alpine Linux, SQLite 3.45.
  - id: rename-series
    cause: Renaming a sensor leaves its stored readings under the old name.
    area: history
    reports:
      - facts: {key: "graph starts from the moment of the rename"}
        text: |
          Two years of cellar humidity vanished (but not really)
          I have been tidying up, and changed Sensor 7 to Cellar, which seemed harmless. Now its graph starts from the moment of the rename, and everything earlier is missing. I nearly cried, as we need those figures for a dispute with the builder about damp. Then on a hunch I called it Sensor 7 again and the two years came back, but without the days in between. The help page says names are only labels and may be changed at any time. I'm on the newest one, I believe. Thank you for a lovely program otherwise.
  - id: csv-first-page
    cause: Exporting readings writes only the first 10,000 rows.
    area: history
    reports:
      - facts: {key: "always stops at exactly 10,000 rows", version: "4.7.2", os: [macos, "MacBook"], install: ".dmg"}
        text: |
          CSV of readings is cut short
          Download under a temperature graph always stops at exactly 10,000 rows, whatever range is selected, and doesn't say so. The graph itself has the lot. 4.7.2, .dmg, MacBook.
  - id: restore-locked
    cause: Restore starts the hub's services before it has finished replacing the database.
    area: backups
    like: purge-lock
    reports:
      - facts: {key: "starts the services again before it has finished copying", version: "5.1.0", os: [windows, "Windows 11"], install: "winget", output: "sqlite3.OperationalError: database is locked"}
        text: |
          database is locked, on a brand new machine
          Moving house, moving hub. Fresh 5.1.0 from winget on Windows 11, nothing stored yet, two in the afternoon. I fed it last week's archive:

          ```
          restore: unpacking (2 of 4)
          core: starting services
          sqlite3.OperationalError: database is locked
          restore: aborted
          ```

          It starts the services again before it has finished copying, and trips over itself. A tiny test archive wins the race; my real one never does.
  - id: retention-sort
    cause: Rotation sorts archive names as text, so number 10 counts as older than number 9.
    area: backups
    reports:
      - facts: {key: "deletes the one it has just made", version: "4.8.3", install: "Docker", output: "rotate: keeping 5, removing nook-10.tar.gz"}
        text: |
          Keep-last-5 keeps the wrong five
          ```
          snapshot: wrote nook-10.tar.gz
          rotate: keeping 5, removing nook-10.tar.gz
          ```
          Ever since the numbering reached two digits it deletes the one it has just made. 4.8.3 in Docker.
      - facts: {key: "numbers 5 to 9 and nothing newer", os: [linux, "openSUSE"]}
        text: |
          SD card died and my most recent safety copy is months old
          I had weekly copies going to a USB stick, limited to five so that it wouldn't fill up, and I got the green tick every single Sunday. Today I needed one. On the stick are numbers 5 to 9 and nothing newer, although it must be on about 30 by now. An undelete tool finds traces of 10, 11, 12 and so on, each erased within a second of being written. I'm not angry, I'm just very tired, and I have sixty devices to set up again. This was on openSUSE Leap 15.6.
  - id: restore-outside
    cause: Restore follows parent-directory names in an archive.
    area: backups
    security: true
    reports:
      - facts: {key: "../../.ssh/authorized_keys", version: "5.0.1", os: [linux, "Debian"], output: "restore: wrote ../../.ssh/authorized_keys"}
        text: |
          Can't ssh in any more after trying someone's starter setup
          A chap on a forum shares his whole configuration as an archive, so I loaded it with Restore to have a look. Went through fine, but now my Debian box won't take my key, and the key in that file is one I don't recognise. The only odd line is

              restore: wrote ../../.ssh/authorized_keys

          I thought it would only touch the hub's data folder. Is there an undo? Version 5.0.1.
  - id: share-space
    cause: A space in the destination folder's name is percent-encoded twice.
    area: backups
    reports:
      - facts: {key: "folder has a space in its name", install: "compiled from source", output: "upload failed: 409 Conflict for /dav/House%2520Stuff/"}
        text: |
          Nightly archive to WebDAV fails
          Only when the target folder has a space in its name.

          `upload failed: 409 Conflict for /dav/House%2520Stuff/`

          Note the %2520. The server is Nextcloud 29.0 and other clients write there happily. Hub compiled from source. I did not have this back on 4.6, but I have upgraded more than once since and can't say when it crept in.
requests:
  - facts: {key: "say \"goodnight, house\" out loud", area: automations, topic: voice}
    text: |
      Start a rule by talking
      My dad has Parkinson's and small buttons are getting hard for him. If he could say "goodnight, house" out loud to a USB microphone and have that be the trigger for his bedtime routine, it would mean a lot. Half a dozen fixed phrases would do.
  - facts: {key: "servers that you run", area: dashboard, topic: relay}
    text: |
      I would pay for a my-house.inglenook address
      My provider uses CGNAT so port forwarding is impossible and I am too old to learn WireGuard. Let the box dial out to servers that you run, and let me log in there to get the same page of live tiles and switches at the office as I do at home. Five euros a month, gladly.
  - facts: {key: "keep the last week of the driveway stream on disk", area: history, topic: video}
    text: |
      Scrub back through the driveway on the same timeline as the sensors
      The graph tells me the gate opened at 14:12 but not who opened it. Please keep the last week of the driveway stream on disk, so that clicking any point on a sensor's graph plays that moment.
  - facts: {key: "a proper Swift and Kotlin client", area: dashboard, topic: phone-app}
    text: |
      Tiles without the browser
      A bookmark is not the same. I'd love a proper Swift and Kotlin client in the stores, showing the same rooms and toggles, so the rest of the family stops asking me to turn things off for them.
  - facts: {key: "a second box takes over", area: automations, topic: failover}
    text: |
      Hot standby for the rule engine
      Frost protection for our stables hangs on a single small computer. Proposal: two instances share state and a heartbeat, and if the leader goes quiet a second box takes over running the rules within seconds, timers included. I've done this with Raft at work and could review a design.
  - facts: {key: "play an MP3 that I supply", area: automations, near: voice}
    text: |
      Voice announcements as a rule action
      I recorded myself saying "the washing is done". I would like an action that can play an MP3 that I supply through the hub's speaker. No microphone, please; I don't want the house listening to us.
  - facts: {key: "two columns when the browser is narrow", area: dashboard, near: phone-app}
    text: |
      Nicer on phones
      The web page works on my phone, but one tile per row makes for a lot of scrolling. Could there be an option for two columns when the browser is narrow? It should only be a bit of CSS.
  - facts: {key: "my own S3 bucket", area: backups, near: relay}
    text: |
      Cloud destination for the nightly archive
      If the house burns down, so does the NAS. Let me enter an endpoint and credentials for my own S3 bucket next to the existing folder and WebDAV choices.
  - facts: {key: "which device routes through which", area: radios}
    text: |
      Export the mesh as a Graphviz file
      With eighty Zigbee things in a stone house I'm guessing where to put repeaters. A command that scans neighbour tables and dumps which device routes through which, with link quality, would end the guessing.
  - facts: {key: "lay last year's curve over this year's", area: history}
    text: |
      Compare two periods
      We insulated the loft and I want to gloat. Any chance the gas graph could lay last year's curve over this year's?
  - facts: {key: "tick which parts to bring back", area: backups}
    text: |
      Partial restore
      Today it is all or nothing, as documented. It would be kinder to open an archive and tick which parts to bring back, so that recovering one mistake doesn't rewind everything else by a week.
pull_requests:
  - facts: {key: "over-the-air firmware images", area: radios}
    text: |
      Serve OTA updates to Zigbee bulbs
      Devices that ask for over-the-air firmware images now get them from a local folder, one device at a time. Flashed six bulbs, bricked none. Off by default.
  - facts: {key: "adds an optional cooldown", area: automations}
    text: |
      Let a rule say "at most once every N minutes"
      This adds an optional cooldown, so a flapping door contact can't set off the same actions forty times. First Python I've written since college, be gentle.
  - facts: {key: "announce their name and state to screen readers", area: dashboard}
    text: |
      Make toggle tiles real buttons
      They were divs with click handlers. They now take keyboard focus and announce their name and state to screen readers. No visual change.
  - facts: {key: "downsample on the server", area: history}
    text: |
      Faster year-long graphs
      We were shipping half a million points to draw 900 pixels. Now we downsample on the server, keeping each bucket's min and max so spikes survive. 11 s to 0.4 s on my data.
  - facts: {key: "zstd instead of gzip", area: backups}
    text: |
      Smaller snapshot archives
      Compress with zstd instead of gzip. Old archives still restore; there's a test with one of each.
  - facts: {key: "one module per command class", area: radios}
    text: |
      Split up zwave/handlers.py
      Pure move, 3,100 lines into one module per command class. Behaviour is byte-for-byte the same on the recorded frames. Best reviewed with `--color-moved`.
