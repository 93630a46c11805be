name: Brimwright
about: a slicer and print server for 3D printers
releases: ["2.2", "2.3", "2.4", "3.0", "3.1"]
platforms: [linux, macos, windows]
areas:
  loaders: opening model files and turning them into meshes
  layout: placing, turning and arranging objects on the build plate
  toolpaths: computing walls, infill, supports and the other moves of a print
  link: the USB or serial conversation with a printer
  dashboard: the server's web pages, with their job queue, camera and accounts
topics:
  resin: resin printers
  machining: laser cutters and CNC mills
  modelling: CAD tools for designing or sculpting shapes
  relay: a hosted service for remote access
  failure-ai: spotting failed prints with machine learning
  marketplace: browsing or buying from model-sharing sites
defects:
  - id: 3mf-units
    cause: The unit attribute of a 3MF file is ignored, and everything is read as millimetres.
    area: loaders
    reports:
      - facts: {key: 'unit="inch"', version: "3.0.2", os: [windows, "Win 11"], install: "the setup .exe", output: "Object is very small (2.0 x 1.0 x 1.0 mm)"}
        text: |
          3MF comes in 25.4 times too small
          ### Brimwright version
          3.0.2, from the setup .exe
          ### System
          Win 11
          ### Printer
          Doesn't matter
          ### What happened
          The XML inside says unit="inch" right there on the model element. On opening I get "Object is very small (2.0 x 1.0 x 1.0 mm)". It is a two inch bracket.
      - facts: {key: "set to centimetres", os: [macos, "MacBook"]}
        text: |
          my helmet would fit a hamster
          ok so the con is in nine days and I am NOT panicking. I sculpt with my scene set to centimetres, export as 3MF, open it here on my macbook and the 28 cm helmet is 28 mm. Every other program opens the same file at the right size. If I switch the scene to mm before exporting, it's right here too. I can scale by 1000% but there are 46 armour pieces and I WILL forget one
      - facts: {key: "declare their lengths in metres", version: "2.3.1", install: "built from source"}
        text: |
          Scanner output is invisible after opening
          The 3MF files from our department's bone scanner declare their lengths in metres, which the format permits. A femur of 0.45 is listed with a length of 0.45 mm, so the number is taken and the declaration is not. We use 2.3.1, built from source by our IT people; the scanner's software is 5.1.
  - id: obj-comma
    cause: The OBJ reader parses numbers by the system locale and drops their decimals.
    area: loaders
    like: 3mf-units
    reports:
      - facts: {key: "everything behind the decimal point is thrown away", version: "2.4.0", os: [linux, "Kubuntu"], install: "AppImage", output: "Object is very small (2.0 x 1.0 x 1.0 mm)"}
        text: |
          OBJ is too small and looks like Minecraft
          Hallo, my little gear should be 2.9 x 1.9 x 1.5 mm, but it comes "Object is very small (2.0 x 1.0 x 1.0 mm)" and all corners sit on a grid. From each coordinate in the OBJ everything behind the decimal point is thrown away. My system is German, we write the comma. Started with LANG=C the same file is perfect. Brimwright 2.4.0 AppImage, Kubuntu 24.04.
  - id: stl-solid-header
    cause: A binary STL whose header starts with "solid" is parsed as text.
    area: loaders
    reports:
      - facts: {key: "80-byte header begins with the word", version: "2.2.4", os: [windows, "Windows 10"], install: "portable zip", output: "Could not load model: no triangles found"}
        text: |
          Binary STLs from work won't open
          All I get is `Could not load model: no triangles found`. The files are binary, but our CAD package's 80-byte header begins with the word "solid", and you seem to take that to mean ASCII. Windows 10, 2.2.4 portable zip.
      - facts: {key: "first five bytes", version: "3.1.0", output: "stl: line 1: expected 'facet'"}
        text: |
          The name of my part decides whether it loads??
          My export script writes the part name at the start of the binary STL. "hollow_knob" opens. "solid_knob" gives stl: line 1: expected 'facet'. Same triangles. I changed the first five bytes to XXXXX in a hex editor and it opens. 3.1.0. I have been laughing for ten minutes.
  - id: 3mf-components
    cause: Meshes in a 3MF's secondary model parts are not followed.
    area: loaders
    like: stl-solid-header
    reports:
      - facts: {key: "geometry sits in separate files inside the archive", version: "3.0.0", install: "conda-forge", output: "Could not load model: no triangles found"}
        text: |
          "No triangles found" for a file which has 90,000
          The release notes list the 3MF production extension as supported. With it, the root model holds only references, and the geometry sits in separate files inside the archive. The reader never opens those:

              Could not load model: no triangles found

          The same mesh pasted into the root loads. 3.0.0 from conda-forge.
  - id: 3mf-script
    cause: Opening a 3MF runs a command embedded in it, without asking.
    area: loaders
    security: true
    reports:
      - facts: {key: "the command is stored in the 3MF", version: "3.1.1", os: [windows, "Windows 11"], install: "Microsoft Store"}
        text: |
          Calculator pops up every time I open this dragon
          Got an articulated dragon from a stranger on a forum. The moment I open the file, before I click anything, a black box flashes and Calculator starts. He thinks it's hilarious and says that the command is stored in the 3MF as an on-load step and he could have put anything there. It's a nice dragon, I just don't need the calculator. Where do I turn that off? 3.1.1 from the Microsoft Store on Windows 11.
  - id: step-holes
    cause: Cylindrical faces of STEP files ignore the tessellation tolerance.
    area: loaders
    reports:
      - facts: {key: "every cylinder gets eight sides", os: [macos, "macOS Sonoma"], install: "the .dmg"}
        text: |
          Round holes in STEP files become octagons
          Forty years a toolmaker and I have yet to meet an octagonal bearing. Whatever tolerance I enter when opening a STEP file, every cylinder gets eight sides. Spheres and fillets follow the setting properly. You can see it on screen straight after loading, before any slicing. I dragged the program out of the .dmg some while ago; the computer runs macOS Sonoma 14.5.
  - id: arrange-round
    cause: Auto-arrange treats a round bed as its bounding square.
    area: layout
    reports:
      - facts: {key: "corners that my bed doesn't have", version: "2.4.2", os: [linux, "Pop!_OS Linux"], install: "Flatpak", output: "An object is outside the print area"}
        text: |
          Arrange doesn't know that deltas are round
          Add 20 chess pawns, press A. Four of them go to corners that my bed doesn't have and I'm told "An object is outside the print area". The 250 mm circle is drawn properly. Flatpak 2.4.2, Pop!_OS Linux.
      - facts: {key: "neat square grid", version: "2.2.0"}
        text: |
          Key rings hanging in mid-air
          I teach year 6 and each child designed a key ring. When I let the program spread all thirty out for me, it makes a neat square grid as wide as our printer's glass. The glass is a circle, though, so the outermost ones are off the edge and I have to drag them in by hand while thirty children give advice. On the other class's rectangular machine it does a fine job. The About box says 2.2.0.
      - facts: {key: "packs into the bed's bounding box", install: "compiled it myself", output: "arrange: bin 300.0x300.0, 14 items placed"}
        text: |
          Nester is given the wrong bin for bed_shape = circle
          With debug logging and a 300 mm diameter bed:
          ```
          arrange: bin 300.0x300.0, 14 items placed
          ```
          So it packs into the bed's bounding box, and only 11 of those 14 are really on it. I compiled it myself, with libnest2d 0.4, which can do circles if asked.
  - id: rotate-bounds
    cause: After rotating, an object is checked with its old bounding box.
    area: layout
    like: arrange-round
    reports:
      - facts: {key: "still checking the outline from before the turn", version: "3.1.0", os: [macos, "Mac Studio"], output: "An object is outside the print area"}
        text: |
          Told that it's off the plate when it isn't
          Square 220 bed, one 260 mm ruler, placed by hand. I turn it 45° so it fits diagonally with room to spare, and "An object is outside the print area" stays up. It's still checking the outline from before the turn: save, reopen, and the warning's gone. 3.1.0, Mac Studio.
  - id: undo-scale
    cause: Undoing a scale of several objects restores only the first.
    area: layout
    reports:
      - facts: {key: "only the first one I selected goes back", version: "2.3.0", os: [windows, "Windows"], install: "Chocolatey"}
        text: |
          ctrl+z after resizing several things
          select 3 minis, scale to 150%, ctrl+z. only the first one I selected goes back. now I have one dwarf and two giants. 2.3.0 windows chocolatey
  - id: lay-flat-mirrored
    cause: Place on face turns a mirrored object the wrong way up.
    area: layout
    reports:
      - facts: {key: "on a mirrored copy the face I click ends up on top", output: "placeOnFace: det=-1, normal (0,0,1)"}
        text: |
          "Place on face" does the opposite for left-hand parts
          I make prosthetic hands for a charity, and we get the left from the right with the Mirror button. On the original, clicking a face puts it down on the plate. But on a mirrored copy the face I click ends up on top. Volunteers who don't notice waste a night's filament. The console shows `placeOnFace: det=-1, normal (0,0,1)` if that means anything to you. Everybody here updated recently, so it should be the newest.
  - id: support-raft-gap
    cause: With a raft, supports are not raised by the raft's height.
    area: toolpaths
    reports:
      - facts: {key: "short by exactly the raft's thickness", version: "3.0.1", os: [linux, "Fedora"], install: "the RPM"}
        text: |
          Supports end too low when a raft is on
          The model is lifted onto the raft and the support tops aren't, so they are short by exactly the raft's thickness. 3 raft layers: 0.9 mm extra gap. 6: 1.8 mm. Fedora, 3.0.1 from the RPM.
      - facts: {key: "since I began putting a raft under everything", version: "2.4.1", os: [windows, "Windows 10"], output: "Floating region detected at Z 31.40"}
        text: |
          Spaghetti under every chin
          I print busts. ABS kept lifting so I changed one thing, and since I began putting a raft under everything, chins and noses come out as noodles. In the preview the little towers stop a good millimetre below the thing they're meant to hold, and there's a yellow note, Floating region detected at Z 31.40. Made the raft thicker, got worse. I've dried the filament, before anyone asks. Windows 10 and 2.4.1.
  - id: support-thin
    cause: Overhangs narrower than the support pattern's spacing get no support.
    area: toolpaths
    like: support-raft-gap
    reports:
      - facts: {key: "narrower than the support spacing", version: "3.1.1", install: "built from the release tag", output: "Floating region detected at Z 12.60"}
        text: |
          Sword tips printed in thin air
          Straight on the bed, no raft or brim. Wide overhangs are supported right up to their underside, but an island that's narrower than the support spacing gets nothing at all if it falls between two lines of the grid.

          > Floating region detected at Z 12.60

          Nudge the figure 1 mm and a different spike loses its tower. 3.1.1 built from the release tag.
  - id: vase-relative
    cause: Spiral vase mode writes absolute extrusion values even with relative extrusion on.
    area: toolpaths
    reports:
      - facts: {key: "E values keep growing", version: "2.2.3", os: [linux, "Manjaro Linux"], install: "pacman", output: "gcode check: 412.88 mm of filament in a 0.50 mm move"}
        text: |
          Spiral mode + M83 = absolute E
          With relative extrusion the bottom layers are right. From where the spiral starts, the E values keep growing as if M82 were in force. The log notices on export:

              gcode check: 412.88 mm of filament in a 0.50 mm move

          2.2.3, pacman, Manjaro Linux.
      - facts: {key: 'Unticking "use relative E distances" cures it', os: [macos, "iMac"], install: "brew cask"}
        text: |
          Vase turned into a volcano
          The base prints beautifully. Then, as the single continuous wall begins, the head nearly stops and the extruder pumps out plastic like mad, more with every step. Came home to a blob the size of a plum. It happens from the SD card too, and never with ordinary non-vase prints. Unticking "use relative E distances" cures it, but my firmware's macros (Klipper 0.12) need that. iMac, brew cask.
  - id: gyroid-100
    cause: Gyroid infill at 100% density never finishes slicing.
    area: toolpaths
    reports:
      - facts: {key: "gyroid at 100%", version: "2.3.2", output: "infill: no progress on layer 4, retrying"}
        text: |
          slicing hangs forever
          20 mm cube, gyroid at 100%. The log has been repeating "infill: no progress on layer 4, retrying" since breakfast. 99% takes two seconds. v2.3.2
  - id: seam-rear
    cause: The rear seam setting is applied to holes but not to outer walls.
    area: toolpaths
    reports:
      - facts: {key: "outer wall starts wherever it likes", os: [windows, "Windows laptop"], install: "winget"}
        text: |
          Seam position "Rear" — does ANYONE test this stuff
          Sold twelve lithophane lamps and got five back for pimples across the baby's face. Seam is set to Rear. The inside holes obey. The outer wall starts wherever it likes, a new spot on each layer, and you can see the white dots in the preview plain as day. 2.1 did this properly and then I was fool enough to let winget upgrade it, to whatever it is now, on my Windows laptop. I want my Saturday back.
  - id: resend-off-by-one
    cause: When the firmware asks for a line again, the following line is sent.
    area: link
    reports:
      - facts: {key: "asks for 5121 and is given 5122", version: "3.0.2", os: [linux, "Raspberry Pi OS"], install: "pip", output: "Printer stopped responding, job aborted"}
        text: |
          One checksum error kills the print
          ```
          Recv: Error:checksum mismatch, Last Line: 5120
          Recv: Resend: 5121
          Send: N5122 G1 X88.1 Y40.2 E0.031*77
          Recv: Resend: 5121
          Send: N5122 G1 X88.1 Y40.2 E0.031*77
          Printer stopped responding, job aborted
          ```
          Marlin 2.1.2 asks for 5121 and is given 5122, over and over. Server 3.0.2, pip, Raspberry Pi OS.
      - facts: {key: "always answers with the one after", version: "3.1.1"}
        text: |
          Print freezes when the garage fridge kicks in
          Yes, really. The compressor puts a blip on the USB cable and garbles a command. Fair enough, that's my wiring, and the printer politely requests that command again. My old host software repeated it and carried on. Watching the terminal tab, Brimwright 3.1.1 always answers with the one after, so the printer asks again, and the two go round in circles until it gives up.
  - id: busy-timeout
    cause: Busy messages from the firmware do not reset the timeout.
    area: link
    like: resend-off-by-one
    reports:
      - facts: {key: "busy messages aren't counted as signs of life", version: "2.4.2", install: "pipx", output: "Printer stopped responding, job aborted"}
        text: |
          Job aborted during bed probing
          A 7x7 mesh takes my machine three minutes, during which it sends `echo:busy: processing` every two seconds. Clean line, not one resend in the log. At 60 s on the dot:

          `Printer stopped responding, job aborted`

          Apparently busy messages aren't counted as signs of life. 2.4.2 under pipx.
  - id: com10
    cause: Serial ports above COM9 cannot be opened.
    area: link
    reports:
      - facts: {key: "any port with two digits", version: "2.2.4", os: [windows, "Windows 11 Pro"], install: "MSI", output: "Cannot open COM10: file not found"}
        text: |
          Farm can't grow past seven printers
          COM3 to COM9 connect. The eighth machine gets `Cannot open COM10: file not found`, and so does any port with two digits, whichever printer I put on it. PuTTY opens them. 2.2.4 MSI, Windows 11 Pro. Four more machines arrive next week, so, you know.
  - id: second-tool-temp
    cause: Temperature reports of a second hotend are read as the bed's.
    area: link
    reports:
      - facts: {key: "takes the T1 field for the bed", install: "installed with pip", output: "parsed temps: tool0=205.0 bed=24.8"}
        text: |
          M105 reply misread on dual hotend
          Good day. After I added the second hotend, printer answers `ok T0:205.0 /205.0 T1:24.8 /0.0 B:60.1 /60.0` and in the serial log stands

              parsed temps: tool0=205.0 bed=24.8

          The parser takes the T1 field for the bed, by position and not by letter. Printer itself heats correctly, only the host waits forever for warm bed. It is installed with pip, Python 3.11.
  - id: job-other-user
    cause: Any member can download another member's private job by changing the number in its address.
    area: dashboard
    security: true
    reports:
      - facts: {key: "got another member's file", version: "2.3.2", os: [linux, "Debian"], install: "Docker"}
        text: |
          Download link for a job should show the job's name
          At our makerspace everyone has a login, and jobs are private. I wanted my previous job, so I took the address of my newest one, /jobs/812/download, and counted down by one. I got another member's file, the prototype she's being so secretive about until her patent is filed. 810 was somebody else's again. With names in the links I'd have found mine sooner. We run 2.3.2 in Docker on Debian.
  - id: guest-page-token
    cause: The public status page embeds the administrator's API key.
    area: dashboard
    security: true
    reports:
      - facts: {key: "the same one that Settings shows as the admin API key", output: "Snapshot failed: /api/cam?key="}
        text: |
          Ugly text on the public progress page when the camera is unplugged
          Our library links the no-login progress page from its website so that patrons can see whether the machine is free. When the webcam is off, instead of a placeholder, visitors get "Snapshot failed: /api/cam?key=" followed by a long code, the same one that Settings shows as the admin API key. It is so long that it pushes the progress bar off the screen. A grey box would look far more professional.
  - id: logout-label
    cause: After logging out, the page header still says that the user is signed in.
    area: dashboard
    false_alarm: true
    reports:
      - facts: {key: "It is only the label", version: "3.0.0", os: [linux, "Ubuntu"], install: "snap", output: "TypeError: statusBadge is null"}
        text: |
          [SECURITY HOLE] Log out doesn't log you out!!!
          After Log out, the corner of the login page still reads "Signed in" with a green dot, and the browser console has `TypeError: statusBadge is null`. On a shared school computer!! I tried to see what the next kid could do: every page and button gives `401 Not signed in`, the cookie is gone, and the old cookie is rejected if I put it back. It is only the label, which doesn't even have my name, but I still think this deserves a CVE. 3.0.0 snap, Ubuntu.
  - id: queue-order
    cause: Dragging a job in the queue is not saved.
    area: dashboard
    reports:
      - facts: {key: "jumps back to where it was", version: "3.1.0", os: [macos, "Mac mini"], output: "PATCH /api/queue/order 405 Method Not Allowed"}
        text: |
          Reordering waiting jobs doesn't stick
          Drag a job to the top, reload, and it jumps back to where it was. Server log: `PATCH /api/queue/order 405 Method Not Allowed`. Server and browser are both on a Mac mini. Fine in 3.0.2, broken in 3.1.0.
  - id: timelapse-order
    cause: Timelapse frames are sorted as text.
    area: dashboard
    reports:
      - facts: {key: "frame 1000 comes right after frame 100", version: "2.4.0", install: "pip install brimwright"}
        text: |
          Timelapse flickers between tall and short
          In the video from the Camera page my rocket grows a bit, is suddenly nearly done, shrinks, and so on. Kind of artistic. Stepping through, frame 1000 comes right after frame 100, like alphabetical order. Set up with `pip install brimwright`, which gave me 2.4.0; ffmpeg is 6.1.
  - id: eta-days
    cause: The remaining time shown on the web page drops whole days.
    area: dashboard
    reports:
      - facts: {key: "whole days are left off", os: [linux, "Linux box"]}
        text: |
          Stayed up for a print that had another day to go
          The job card in the browser gave it a bit over two hours, so I made coffee and waited. When those were up, it started counting down again from twenty-four. The estimate itself is spot on, and the API has the right number of seconds, it's just that whole days are left off on the card. It all runs on the Linux box under my desk. I'm going to bed now.
requests:
  - facts: {key: "a stack of masks for its LCD", area: toolpaths, topic: resin}
    text: |
      Elegoo Mars profile?
      Bought one for miniatures and I hate the program that came with it. Would you consider slicing to a stack of masks for its LCD, with exposure times and lift distances? Your supports are so much better.
  - facts: {key: "contour and pocket passes for a spindle", area: toolpaths, topic: machining}
    text: |
      It's all G-code in the end
      My machine has swappable heads. If Brimwright could generate contour and pocket passes for a spindle, with step-down and holding tabs, I could carve plywood without learning another program.
  - facts: {key: "draw a sketch, extrude it and fillet the edges", area: layout, topic: modelling}
    text: |
      Make simple parts right on the plate
      Half of what I print is spacers and hooks. In the plate's toolbar, next to Move and Rotate, I'd love a tool that puts a new object among the others there, where I draw a sketch, extrude it and fillet the edges, with dimensions that I can change later.
  - facts: {key: "through servers that you run", area: dashboard, topic: relay}
    text: |
      Check on my print from the office
      My provider uses CGNAT so I can't forward a port, and VPNs are beyond me. Let me reach my printer's web page at something like me.brimwright.example, through servers that you run. Would pay a few euros a month.
  - facts: {key: "a neural net watch the webcam", area: dashboard, topic: failure-ai}
    text: |
      Spaghetti alarm
      Lost 600 g of PETG overnight. Could you have a neural net watch the webcam and put up a big red banner when the picture turns into a bird's nest?
  - facts: {key: "search Printables and Thingiverse", area: loaders, topic: marketplace}
    text: |
      Skip the Downloads folder
      In the Open dialog, add a tab where I can search Printables and Thingiverse, look at the pictures, pay if it's a paid design, and have it load straight away.
  - facts: {key: "pause when the firmware reports", area: link, near: failure-ai}
    text: |
      Smart detection of failed prints (jams)
      My printer has a little wheel that notices when the filament stops moving, and sends `//action:jam` down the USB cable. The host should pause when the firmware reports that, and stop feeding it commands. No camera or cleverness needed, only one more line to recognise.
  - facts: {key: "read IGES files", area: loaders, near: modelling}
    text: |
      Better CAD support
      The spare parts for our looms were drawn in the nineties and exist only as .igs. I don't want to edit them, just print them. Please read IGES files, as you do STEP.
  - facts: {key: "lock an object in place", area: layout}
    text: |
      Padlock for parts
      There's a gouge in my PEI sheet, and I spend ages getting the big piece just clear of it. Then I bump it with the mouse. Wish I could lock an object in place so that neither dragging nor Arrange moves it.
  - facts: {key: "shift every other wall up by half a layer", area: toolpaths}
    text: |
      Brick layers
      Saw some pull tests where parts came out 14% stronger. The trick is to shift every other wall up by half a layer, so that they interlock. An experimental checkbox would be enough for me.
  - facts: {key: "recognise each printer by its USB serial number", area: link}
    text: |
      Choose a printer by something other than the port
      Ports get dealt out differently whenever I replug the hub, which is hardly your fault. An option to recognise each printer by its USB serial number would spare me the guessing game.
pull_requests:
  - facts: {key: "reads binary and ASCII PLY", area: loaders}
    text: |
      Open .ply
      Photogrammetry tools mostly write these. The new class reads binary and ASCII PLY, and drops vertex colours. Three small samples are in the tests.
  - facts: {key: "align and distribute buttons", area: layout}
    text: |
      Line up selected objects
      Adds align and distribute buttons to the plate toolbar (left, centre, right, equal gaps). The icons are my own and it shows, replacements welcome.
  - facts: {key: "ramps the flow in and out over 10 mm", area: toolpaths}
    text: |
      Scarf joints
      Instead of starting a wall with a butt joint, this ramps the flow in and out over 10 mm, overlapping the ends. Off by default. Printed 30 test cylinders in PLA and PETG; my windowsill is full.
  - facts: {key: "packs G-code with MeatPack before it goes down the wire", area: link}
    text: |
      Nearly double the commands per second at 115200 baud
      With this branch, if the firmware advertises it in M115, the sender packs G-code with MeatPack before it goes down the wire. Other printers see no change.
  - facts: {key: "rotate or flip the webcam picture", area: dashboard}
    text: |
      For those of us who mounted the camera upside down
      this patch adds two toggles in the web ui to rotate or flip the webcam picture. pure css, remembered per printer
  - facts: {key: "hash grid for merging vertices", area: loaders}
    text: |
      Open large STLs 4x faster
      Profiling a 600 MB terrain showed most of the load time in std::map. Swapped it for a hash grid for merging vertices. The resulting meshes are identical for everything in tests/data.
