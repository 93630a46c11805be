name: fellgoing
about: an offline hiking-maps app for phones and desktops
releases: ["3.6", "3.7", "3.8", "3.9", "4.0"]
platforms: [android, ios, windows, linux, macos]
areas:
  downloads: fetching, updating and storing map regions
  rendering: how the map is drawn on the screen
  routing: planning a way between points, with its time and climb
  tracking: logging where you walk by GPS
  waypoints: your saved places, with their notes and photos
topics:
  driving: navigation for cars and other motor vehicles
  weather: weather forecasts
  social: social features, such as friends, feeds and leaderboards
  watches: running on smartwatches
  booking: booking or paying for accommodation
defects:
  - id: resume-append
    cause: A resumed download appends the whole file to the part already fetched.
    area: downloads
    reports:
      - facts: {key: "only if the wifi drops part way and it carries on", version: "3.9.1", os: [android, "Pixel 7"], install: "Play Store", output: "Region file is damaged"}
        text: |
          Can't get Tyrol on hut wifi
          It pulls down a good deal more than the listed size and then says "Region file is damaged". Small regions that come in one go are fine; it's only if the wifi drops part way and it carries on afterwards. Which up here is always. Pixel 7, 3.9.1 off the Play Store.
      - facts: {key: "no Range header", version: "4.0.0", os: [linux, "Debian"], install: "built from source", output: "size mismatch: expected 412090368, got 598736896"}
        text: |
          Resume opens the .part for append but starts from byte 0
          Pause at 45%, continue. The second request has no Range header, and the body goes on the end of what's there:

              size mismatch: expected 412090368, got 598736896

          4.0.0, built from source against Qt 6.6, Debian.
      - facts: {key: "pressed pause to take a call", os: [ios, "iPhone"]}
        text: |
          Scotland got to 160 percent
          I was fetching the Highlands on my iPhone and pressed pause to take a call from my daughter, at a little over half. When I let it continue, the bar went right past the end, to about 160 percent, and then the map wasn't there after all. I tried again the next day, paused on purpose at a tenth, and it went to 110. The third time I left it alone and have my map, but that was a good deal of my monthly allowance.
  - id: fat32-limit
    cause: Regions over 4 GB are not split on FAT32 cards.
    area: downloads
    like: resume-append
    reports:
      - facts: {key: "the file on the card stops at exactly 4 GB", version: "3.7.2", os: [android, "Android 11"], install: "F-Droid", output: "Region file is damaged"}
        text: |
          Norway always ends up damaged
          Fibre at home, no interruption, three tries. "Region file is damaged" each time. Storage is set to my FAT32 SD card and the file on the card stops at exactly 4 GB, though the FAQ says big ones are split for that. Internal storage works. Android 11, F-Droid, 3.7.2.
  - id: old-kept
    cause: Updating a region leaves the old file on disk.
    area: downloads
    reports:
      - facts: {key: "every monthly update leaves the previous copy behind", version: "3.8.0", os: [windows, "Windows 10"], install: "setup.exe"}
        text: |
          38 GB for one country
          The data folder has eleven Switzerlands in it. Apparently every monthly update leaves the previous copy behind, and the storage screen counts only the newest. 3.8.0, setup.exe, Windows 10.
      - facts: {key: "free space goes down by the whole size of the map each time I refresh it", version: "3.9.0", install: "from the phone's app store"}
        text: |
          Phone full, app says it's using hardly anything
          I only have the Pyrenees, about 900 MB. But my free space goes down by the whole size of the map each time I refresh it to the new edition, and never comes back. Removing the Pyrenees gave me back just one lot. Had to wipe the app to get the rest. I installed 3.9.0 from the phone's app store.
  - id: wifi-only
    cause: Queued regions ignore the wifi-only setting.
    area: downloads
    reports:
      - facts: {key: "the rest of the queue went over mobile data", os: [android, "Samsung Galaxy"], install: "Google Play"}
        text: |
          YOU OWE ME 60 EUROS
          "Only on wifi" is ON. I queued five regions at the hotel and went for breakfast across the street. The one in progress stopped, fine, but the rest of the queue went over mobile data. ROAMING. In ANDORRA. I tested at home and it's the same, the setting is looked at when you tap and never again. Samsung Galaxy S21, from Google Play, and yes it's up to date so don't ask.
  - id: pack-escape
    cause: A third-party region pack can write files outside the maps folder.
    area: downloads
    security: true
    reports:
      - facts: {key: "put a script in my Startup folder", version: "3.9.2", os: [windows, "Windows 11"], install: "winget"}
        text: |
          Removing a custom region doesn't remove all of it
          I added a caving map by its URL, from someone on a forum. Fetching it also put a script in my Startup folder, which now opens his web page at each login. In the pack that entry's name begins with a lot of `..\`. When I delete the region, the map goes but the script stays. Shouldn't delete clean up everything? 3.9.2 through winget on Windows 11.
  - id: contour-feet
    cause: In imperial mode contour labels keep their metre values with a feet suffix.
    area: rendering
    reports:
      - facts: {key: "the number is still metres", version: "4.0.1", os: [ios, "iOS 17"], install: "App Store"}
        text: |
          Contour labels: unit changes, value doesn't
          Switch to imperial and the 3000 m line is labelled as 3000 ft. The suffix changes, the number is still metres. Peaks convert properly. 4.0.1, App Store, iOS 17.2.
      - facts: {key: "about a third of what they should be", version: "3.8.3", os: [macos, "MacBook"], install: "the .dmg"}
        text: |
          Mt. Whitney appears to be a 10,000 foot spike
          The summit is marked 14,505 feet, correct, but the brown lines right around it read 4,400 feet. All over the Sierra the figures printed along those lines are about a third of what they should be. My Canadian friend, who keeps hers on metric, sees the same 4,400 and for her it's right. I teach a Scout map class with this. Fellgoing 3.8.3 from the .dmg on a MacBook.
      - facts: {key: "since I changed to miles and feet", install: "installed it from your releases page"}
        text: |
          Heights written on the slopes are too low
          Standing at the top of Helvellyn, a bit over 3,100 feet, the nearest ring on the map claims 940 feet. It's been like this since I changed to miles and feet in the settings; before that the same ring was 940 metres, which I had no quarrel with. The shapes of the hills are right. I installed it from your releases page some while ago.
  - id: peak-comma
    cause: Peak heights with a thousands separator in the data are drawn cut at the separator.
    area: rendering
    like: contour-feet
    reports:
      - facts: {key: "the source data has a thousands separator", version: "3.6.1", os: [linux, "Ubuntu"], install: "snap", output: "label: trailing characters in ele \"2,962\""}
        text: |
          Wrong height shown on some mountains
          A few summits are drawn as 2 m or 1 m high. Metric units, and the contours around them are right. It's those where the source data has a thousands separator; the terminal says `label: trailing characters in ele "2,962"`. 3.6.1, snap, Ubuntu 20.04.
  - id: gl-resume
    cause: Textures are not rebuilt after the graphics context is lost.
    area: rendering
    reports:
      - facts: {key: "after the laptop wakes from sleep", version: "3.9.1", os: [linux, "Fedora"], install: "Flathub", output: "texture upload failed"}
        text: |
          Black map after suspend
          Buttons and menus are there but the map is black after the laptop wakes from sleep, at any zoom, until restarted. Console repeats `texture upload failed` following a note about a lost context. Fedora 39, Mesa 23.3, 3.9.1 from Flathub.
  - id: hillshade-size
    cause: The hill shading texture exceeds the GPU's maximum size on large screens.
    area: rendering
    like: gl-resume
    reports:
      - facts: {key: "as soon as the window is wider than 4096 pixels", version: "4.0.0", os: [windows, "Windows 11"], output: "texture upload failed"}
        text: |
          Map goes black when maximised
          On a fresh start, with hill shading on, it turns black as soon as the window is wider than 4096 pixels and comes straight back when I make it narrower. The log has `texture upload failed`. Ultrawide monitor, old Intel graphics, Windows 11, v4.0.0.
  - id: rtl-labels
    cause: Labels along paths are drawn left to right in right-to-left scripts.
    area: rendering
    reports:
      - facts: {key: "letters in reverse order", os: [android, "Android 13"], install: "APK from GitHub"}
        text: |
          Hebrew trail names are backwards
          Shalom. Names that curve along a path or a stream have their letters in reverse order. Straight names, like of villages and springs, are good. My friend says in Arabic it is same, and also the letters are not joined. We can read it, slowly, like a puzzle, but for the children in our youth movement it's hard. Android 13, the APK from GitHub.
  - id: region-border
    cause: Paths are not joined across the border of two regions.
    area: routing
    reports:
      - facts: {key: "where one map region ends and the next begins", version: "3.8.1", os: [android, "Fairphone with Android"], install: "F-Droid", output: "No route found"}
        text: |
          Can't plan over the Col de la Seigne
          I have both Savoie and Aosta, and the path is drawn unbroken. I can plan up to the col from either side, but put the points 50 m apart across it and it's "No route found". Same at each pass I've tried where one map region ends and the next begins. 3.8.1, F-Droid, Fairphone with Android 12.
      - facts: {key: "boundary nodes get a different id in each file", version: "3.9.2", install: "compiled it myself", output: "graph: 0 of 1184 border nodes matched"}
        text: |
          Adjacent graphs are never stitched
          With Oregon and Washington loaded, the PCT can't be followed from one into the other. Debug output:

              fellgoing 3.9.2
              graph: 0 of 1184 border nodes matched

          The boundary nodes get a different id in each file and the join is by id. Matching on coordinates worked in a quick hack. Compiled it myself.
  - id: ford-blocked
    cause: Fords are treated as impassable even when allowed.
    area: routing
    like: region-border
    reports:
      - facts: {key: "Allow fords is switched on", version: "3.7.0", os: [ios, "iPhone 12"], output: "No route found"}
        text: |
          Planner gives up on a continuous trail
          Laugavegur, in the middle of the one and only Iceland map. Whenever a river crossing without a bridge lies between my two points I get "No route found". Allow fords is switched on, and off makes no difference. App 3.7.0 on an iPhone 12.
  - id: reverse-ascent
    cause: Reversing a plan keeps its old ascent, descent and time.
    area: routing
    reports:
      - facts: {key: "Reverse swaps the flags but not the figures", version: "4.0.1", os: [macos, "macOS Sonoma"], install: "Homebrew", output: "summary: points unchanged, reusing totals"}
        text: |
          Stats stale after reversing
          Reverse swaps the flags but not the figures: ascent, descent and time stay as they were until a point is nudged. The log says `summary: points unchanged, reusing totals`. 4.0.1 / Homebrew / macOS Sonoma.
      - facts: {key: "used the turn-around arrows to get the way back", version: "3.9.0", os: [android, "Android phone"]}
        text: |
          We came out of the gorge in the dark
          I planned from the rim down to the river, and then used the turn-around arrows to get the way back. It promised no climbing and well under two hours for that, the same as going down, and I'm ashamed to say I looked only at the time. It is 1100 m up and took four hours. Planning it afresh from the bottom gives the honest answer. Everyone is fine. Version 3.9.0 on my Android phone.
  - id: tunnel-climb
    cause: A planned way takes its height from the terrain above tunnels.
    area: routing
    like: reverse-ascent
    reports:
      - facts: {key: "the profile goes over the mountain while the path goes through it", install: "portable zip"}
        text: |
          Ascent figure is far out
          I lead walks for a group with dodgy knees and chose an old railway line because it is flat. The planner, on a newly made plan in either direction, reckons 640 m of climbing. Looking at the graph, at each tunnel the profile goes over the mountain while the path goes through it. Half my group cancelled on seeing the printout. I use the portable zip so that I can carry it to the library on a stick.
  - id: grade-ignored
    cause: The difficulty limit is ignored for via ferratas.
    area: routing
    reports:
      - facts: {key: "sends me up a via ferrata", version: "3.6.0", os: [ios, "iPad"], install: "App Store", output: "way 88213: no sac_scale, assuming T1"}
        text: |
          Family profile picks a klettersteig
          With the limit at T2 it sends me up a via ferrata, ladders and all, and calls it easy. The diagnostics page has `way 88213: no sac_scale, assuming T1`. Seems that ways with a ferrata grade but no hiking grade count as the easiest. 3.6.0, App Store, iPad.
  - id: pause-distance
    cause: The distance travelled during a pause is added to the log.
    area: tracking
    reports:
      - facts: {key: "I paused, took the cable car, and resumed", version: "3.8.2", os: [ios, "iPhone SE"], install: "TestFlight"}
        text: |
          Credited with 4 km I didn't walk
          I paused, took the cable car, and resumed at the top. The day's line has a ruler-straight piece between the stations and the total includes it. 3.8.2 by TestFlight, iPhone SE.
      - facts: {key: "no new trkseg is opened on resume", version: "4.0.0", install: "own build", output: "recorder: resumed, segment 1"}
        text: |
          Recorder keeps a single segment across breaks
          In my logs no new trkseg is opened on resume, so the last fix before a break is joined to the first after it, and the gap counts towards distance and speed. After the third break of the day it still logs `recorder: resumed, segment 1`. 3.7 did this properly. Seen in my own build of 4.0.0.
  - id: stationary-jitter
    cause: Inaccurate fixes are logged despite the accuracy filter.
    area: tracking
    like: pause-distance
    reports:
      - facts: {key: "accuracy filter is set to 20 m", version: "3.7.1", os: [android, "Android 10"], output: "fix accepted, accuracy 180 m"}
        text: |
          Distance grows during lunch
          I never press pause. While I sit in a hut, the log scribbles a star around the building and adds two kilometres. The accuracy filter is set to 20 m, yet the diagnostics page shows things like `fix accepted, accuracy 180 m`. Android 10, Fellgoing 3.7.1.
  - id: midnight-stop
    cause: The GPS log fails at midnight, when the next day's folder does not exist.
    area: tracking
    reports:
      - facts: {key: "stops at midnight on the dot", os: [android, "OnePlus"], install: "Aurora Store", output: "Could not save point: folder not found"}
        text: |
          Night hikes are cut short
          Third time now. We set off at ten in the evening for sunrise on the summit, and the line of where we went stops at midnight on the dot. In the morning there's a notification, "Could not save point: folder not found". Battery saving is off for the app, and daytime walks of fourteen hours are complete. OnePlus 9 on Android 13, installed with Aurora Store.
  - id: log-in-diagnostics
    cause: GPS logs are served to anyone on the same network while recording.
    area: tracking
    security: true
    reports:
      - facts: {key: "every walk I've ever logged, starting from my front door", version: "3.9.1", install: "the beta channel of my phone's app store"}
        text: |
          Battery drains faster on hostel wifi while logging
          A man in the hostel, who I'd never met, explained why. While a walk is being logged the app answers on some port to anybody on the network, no password. He showed me on his laptop: every walk I've ever logged, starting from my front door, and my position right then. I've never turned on any kind of sharing. He thinks that is what uses the battery. Can it be made to use less? 3.9.1, installed from the beta channel of my phone's app store.
  - id: icon-lingers
    cause: The recording notification stays after the recording has stopped.
    area: tracking
    false_alarm: true
    reports:
      - facts: {key: "the notification just never goes away", version: "4.0.1", os: [android, "Android 14"], install: "F-Droid", output: "notify: cancel failed, unknown id 7"}
        text: |
          SPYWARE: app keeps following me after Stop (privacy/security)
          I end my walk and "Recording your position" stays in the shade all evening. Who is buying this data? I checked, so don't fob me off: the system's privacy dashboard shows no location access after I pressed Stop, the file gets no more points, and my firewall shows not one byte sent. So the notification just never goes away, and your own log admits "notify: cancel failed, unknown id 7". Suspicious!! 4.0.1, F-Droid, Android 14.
  - id: west-sign
    cause: Typed coordinates between zero and minus one degree lose their sign.
    area: waypoints
    reports:
      - facts: {key: "-0° 27.5'", version: "3.8.0", os: [windows, "Windows 10"], install: "MSI"}
        text: |
          Minus zero degrees
          Add a place by coordinates with longitude -0° 27.5' and the pin is saved east of Greenwich. -1° 27.5' is fine. I bet you take the sign from the integer. 3.8.0 MSI, Windows 10.
      - facts: {key: "less than one degree south", os: [ios, "iPhone"], install: "App Store", output: "Saved, but 0°41.0'N is outside your maps"}
        text: |
          My refuge marker jumps to the other hemisphere
          I am guide in Ecuador. I type the refuges from my notebook, in degrees and minutes with the minus. Chimborazo, 1 degree and something, is saved good. But all which are less than one degree south, like Cotopaxi, go to the north, the same distance. It gives the warning "Saved, but 0°41.0'N is outside your maps" and I wrote the minus, I am sure. iPhone, from App Store.
  - id: drag-offset
    cause: Opening a place's editor moves the place to the centre of the screen.
    area: waypoints
    like: west-sign
    reports:
      - facts: {key: "moves to wherever the map happens to be centred", version: "3.6.2", os: [macos, "iMac"]}
        text: |
          Pins end up in the wrong place
          They're right when I drop them. But if I later rename one from the list, it moves to wherever the map happens to be centred. My secret chanterelle spot is now in a car park. 3.6.2 on an iMac.
  - id: note-emoji
    cause: A place's note is cut off at the first emoji when saved.
    area: waypoints
    reports:
      - facts: {key: "everything from the first emoji on is gone", output: "Note saved with errors"}
        text: |
          lost my water notes for the whole desert section
          so I'd pinned every spring and cache with stuff like "💧 good flow, 200 yds left of the big juniper" and when you reopen the pin everything from the first emoji on is gone. which for me is everything, I start them all that way. it did flash "Note saved with errors" but I was walking. plain words survive. typing this on a borrowed computer in town as my phone's charging at the laundromat, so can't look up any details
  - id: share-one-all
    cause: Sending one place attaches all of the user's places, private ones included.
    area: waypoints
    security: true
    reports:
      - facts: {key: "all my pins, including the folder marked private", version: "3.7.2", os: [android, "Moto G with Android"]}
        text: |
          File for a single pin is 3 MB
          I used "Send this place" to give our club's mailing list the car park for Sunday, and people complained about the size. One wrote back that the file has all my pins, including the folder marked private, with my home and the note of the key safe code. I only selected the one. Can the file be made smaller? Some members are on slow connections. 3.7.2, Moto G with Android 12.
requests:
  - facts: {key: "take my camper van along the motorway to the trailhead", area: routing, topic: driving}
    text: |
      One app from door to summit
      You have the roads in the data already. Add a profile to take my camper van along the motorway to the trailhead, with spoken turns and lane hints, and I could delete the other app.
  - facts: {key: "tomorrow's rain and wind as a coloured layer", area: rendering, topic: weather}
    text: |
      Will I get wet?
      Please draw tomorrow's rain and wind as a coloured layer over the map, with a slider for the hour. It could be cached when there's signal.
  - facts: {key: "see who was fastest up each hill and give each other kudos", area: tracking, topic: social}
    text: |
      A bit of friendly rivalry
      When I finish logging a walk it'd be fun if it were posted to my mates, so we can see who was fastest up each hill and give each other kudos.
  - facts: {key: "log the walk from my wrist", area: tracking, topic: watches}
    text: |
      Wear OS version
      For fell races I carry nothing. I'd like to put Fellgoing on the Galaxy Watch itself and log the walk from my wrist, with the phone left in the car.
  - facts: {key: "reserve a bunk and put down the deposit", area: waypoints, topic: booking}
    text: |
      Huts among my saved places
      I've starred the eight refuges of my tour. From each one's card I'd like to see free beds, reserve a bunk and put down the deposit, rather than ringing eight wardens in bad French.
  - facts: {key: "a high-contrast style with thicker paths", area: rendering, near: weather}
    text: |
      Bad weather mode
      With drizzle on the screen and my glasses fogged I can't make out the thin dashes. Could we have a high-contrast style with thicker paths and bigger names?
  - facts: {key: "prefer loops that end where I parked", area: routing, near: driving}
    text: |
      For those of us who come by car
      I always have to walk back to the same lay-by. I'd like to give a distance, say 15 km on foot, and have the planner prefer loops that end where I parked.
  - facts: {key: "copy a region from one device to another without internet", area: downloads, near: social}
    text: |
      Share with friends
      There's always one in the party who forgot to get the map. It'd be handy to copy a region from one device to another without internet, by cable or Bluetooth. No accounts or anything like that.
  - facts: {key: "draw a box and fetch only that", area: downloads}
    text: |
      I don't need all of British Columbia
      Let me draw a box and fetch only that. My weekend covers about one thousandth of the province.
  - facts: {key: "select many pins and move them to a folder at once", area: waypoints}
    text: |
      Tidying 700 pins
      After six years of marking boundary stones I'd be grateful for a way to select many pins and move them to a folder at once.
  - facts: {key: "tint slopes steeper than 30 degrees", area: rendering}
    text: |
      Slope angle shading
      For winter use, please tint slopes steeper than 30 degrees in the usual yellow, orange and red. The terrain model is on the device anyway.
pull_requests:
  - facts: {key: "Sorts the region list by distance", area: downloads}
    text: |
      Nearest maps first in the catalogue
      Sorts the region list by distance from the middle of the current view, with a toggle to go back to A-Z.
  - facts: {key: "Draws scree and boulder fields", area: rendering}
    text: |
      Swiss-style rock patterns
      Draws scree and boulder fields with stipple from zoom 13 up, where they used to be flat grey. I drew the patterns myself. Frame time is unchanged on my oldest phone.
  - facts: {key: "bidirectional A*", area: routing}
    text: |
      Search from both ends
      Switches the planner to bidirectional A*. Same paths on all 300 test pairs; a 120 km plan takes 1.1 s, down from 3.
  - facts: {key: "Uses the barometer for altitude while logging", area: tracking}
    text: |
      Pressure sensor support
      Uses the barometer for altitude while logging a walk, slowly corrected towards GPS. Carried it up and down my local hill nine times, in the name of science.
  - facts: {key: "twelve more icons to choose from for a saved place", area: waypoints}
    text: |
      Bothy, spring, stile and friends
      Here are twelve more icons to choose from for a saved place. It's my first pull request, so tell me if the SVGs are in the wrong folder.
  - facts: {key: "walking pace setting", area: routing}
    text: |
      Not everyone is Naismith
      Adds a walking pace setting, flat speed and metres climbed per hour, which feeds the planner's time estimate. The defaults give the same numbers as before.
