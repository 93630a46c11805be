name: Wrenfall
about: a 2D game engine scripted in Lua
releases: ["0.9", "0.10", "0.11", "1.0", "1.1"]
platforms: [linux, macos, windows]
areas:
  graphics: drawing sprites, tiles, text and effects on the screen
  physics: bodies, collisions, joints and ray casts
  audio: playing and mixing sound effects and music
  input: reading keyboards, mice and gamepads
  storage: saved games and mods, and reading or writing them on disk
  shipping: turning a project into a finished build for players
topics:
  three-d: 3D scenes and models
  consoles: ports to games consoles
  visual-scripting: visual programming without code
  monetisation: advertising and in-app purchases
  generative: making assets with generative AI
  cloud: online services hosted by the project
defects:
  - id: atlas-rotated
    cause: The rotated flag of an atlas frame is ignored when the frame is drawn.
    area: graphics
    reports:
      - facts: {key: '"rotated": true', version: "1.0.2", os: [linux, "Arch Linux"], install: "AUR", output: "quad 48x32 does not match frame 32x48"}
        text: |
          drawFrame ignores the rotation flag in atlas JSON
          Frames marked `"rotated": true` are stored a quarter turn clockwise and have to be turned back when drawn. They aren't. With `--verbose`:

              quad 48x32 does not match frame 32x48

          1.0.2 (AUR), Arch Linux. Two-frame repro is in the attached zip.
      - facts: {key: "turned on their side to fit", version: "0.11.0", os: [windows, "Windows 10"]}
        text: |
          my knight faints twice per step
          first game jam!! so his walk is 8 pictures and with separate PNGs it was fine. then a teammate squeezed them all onto one big sheet with a packing tool, and now for pictures 3 and 7 he's lying on the floor. i opened the sheet and those are the two that the tool turned on their side to fit. it writes that down in the json so i figured the engine would know?? 0.11.0, Windows 10, 31 hours left
      - facts: {key: "--disable-rotation", install: "vcpkg"}
        text: |
          Some inventory icons are sideways, and which ones changes with every art drop
          About one in ten, always by ninety degrees, never the square ones. This cost us a week of blaming each other. Passing --disable-rotation to TexturePacker 7.1 makes it go away, but the sheet then spills onto a second page, which we would rather avoid. We consume the engine through vcpkg.
  - id: tile-diagonal-flip
    cause: The diagonal flip bit of a map's tile ids is masked off when tiles are drawn.
    area: graphics
    like: atlas-rotated
    reports:
      - facts: {key: "the diagonal bit is dropped", version: "1.1.0", os: [macos, "macOS 14"], install: "Homebrew"}
        text: |
          Pipes drawn a quarter turn off
          No atlas or packer here, just a plain 16x16 grid tileset. When I turn a tile with the Z key in Tiled, the map stores that in the top three bits of the tile id. The renderer honours the horizontal and vertical bits, but the diagonal bit is dropped, so my sewer level leads nowhere. 1.1.0 from Homebrew on macOS 14.
  - id: canvas-fullscreen
    cause: Off-screen canvases are not recreated when the display mode changes.
    area: graphics
    reports:
      - facts: {key: "canvases created before the mode switch", version: "0.10.3", os: [windows, "Windows 11"], install: "the zip from the releases page", output: "GL_INVALID_FRAMEBUFFER_OPERATION in flush()"}
        text: |
          Render targets are dead after setFullscreen
          ### Engine version
          0.10.3, the zip from the releases page
          ### Platform
          Windows 11, RTX 3060
          ### Steps
          1. `c = gfx.newCanvas(320, 180)`
          2. `window.setFullscreen(true)`
          3. Draw into `c`
          ### Result
          `GL_INVALID_FRAMEBUFFER_OPERATION in flush()` on each frame. Only canvases created before the mode switch are affected.
          ### Anything else
          _No response_
      - facts: {key: "goes black the moment a player presses Alt+Enter", version: "1.0.0", install: "Steam"}
        text: |
          Minimap vanishes for streamers
          I watched three people play my demo and winced three times. The minimap, which I paint onto an off-screen surface that I make at startup, goes black the moment a player presses Alt+Enter to fill the monitor. Everything drawn directly is still there. Going back doesn't revive it; throwing the surface away and making another does. I got the engine on Steam and it says 1.0.0.
  - id: canvas-too-wide
    cause: A canvas wider than 4096 pixels is allocated at a fixed limit and left incomplete.
    area: graphics
    like: canvas-fullscreen
    reports:
      - facts: {key: "4096 wide works and 4097 does not", os: [linux, "Fedora 40"], output: "GL_INVALID_FRAMEBUFFER_OPERATION in flush()"}
        text: |
          Black canvas, framebuffer error
          I bake a long parallax strip into a canvas. It is black from the very first frame, in an ordinary window whose mode I never touch, and the terminal fills with

          ```
          GL_INVALID_FRAMEBUFFER_OPERATION in flush()
          ```

          Bisected by hand: 4096 wide works and 4097 does not. My card can do 16384, and gfx.getLimits() agrees. Fedora 40, Mesa 24.1.
  - id: wrap-multibyte
    cause: Text wrapping splits a line in the middle of a multi-byte character.
    area: graphics
    reports:
      - facts: {key: "cuts the line in the middle of one character's bytes", version: "0.9.4", output: "printf: invalid UTF-8 at byte 61"}
        text: |
          Japanese dialogue breaks at the edge of the box
          Hello. Sorry for my English. Japanese has no spaces, so the wrap function must break inside of a long word. Then it cuts the line in the middle of one character's bytes. I see two diamond marks and "printf: invalid UTF-8 at byte 61". Short sentence is OK. I am using 0.9.4. Thank you for the cute engine.
  - id: sleeping-unsupported
    cause: Removing a static body does not wake the bodies that sleep on it.
    area: physics
    reports:
      - facts: {key: "doesn't wake the bodies that were resting on it", version: "1.1.1", os: [linux, "Ubuntu 24.04"], install: "built from source", output: "body 12: asleep=true contacts=0"}
        text: |
          destroy() leaves sleeping neighbours asleep
          Destroying a static body doesn't wake the bodies that were resting on it. A world dump one second later has `body 12: asleep=true contacts=0`, a state which shouldn't be reachable under gravity. 1.1.1 built from source, Ubuntu 24.04.
      - facts: {key: "if the barrel has been sitting still for a couple of seconds", os: [macos, "MacBook Air"], install: "the .dmg"}
        text: |
          Wile E. Coyote barrels
          You shoot the bridge, I delete the bridge, the barrel on it falls into the lava. That's the puzzle. And it works if you're quick! But if the barrel has been sitting still for a couple of seconds, it just hangs there over nothing. Touch it with anything at all and it looks down and remembers to fall. My daughter says to leave it in. MacBook Air, engine from the .dmg.
      - facts: {key: "settled gravel stays put", version: "0.10.1"}
        text: |
          Mining out a block doesn't cause a cave-in
          Loose gravel is dynamic, rock is static and gets removed when dug. Gravel that's still rolling drops into the new hole, while settled gravel stays put with air beneath it. For now I give every pebble a tiny impulse twice a second so that none ever comes to rest, and my frame rate has opinions about that. On 0.10.1.
  - id: gravity-scale-clone
    cause: Cloning a body sets its gravity scale to zero.
    area: physics
    like: sleeping-unsupported
    reports:
      - facts: {key: "clone() gives the copy a gravity scale of 0", version: "1.0.1", os: [windows, "Win10"], install: "Scoop", output: "body 31: asleep=false gravityScale=0"}
        text: |
          Crates float in mid-air
          The first crate falls. Those that my spawner copies from it hover, and if shoved they sail off in a straight line for ever, wide awake. The dump explains it:

              body 31: asleep=false gravityScale=0

          clone() gives the copy a gravity scale of 0 when the original has 1. Win10, 1.0.1 via Scoop.
  - id: ray-vertical
    cause: A ray with no horizontal extent divides by zero and hits nothing.
    area: physics
    reports:
      - facts: {key: "x1 equals x2", version: "0.11.2", os: [linux, "NixOS Linux"], install: "nixpkgs", output: "assertion failed: isfinite(t)"}
        text: |
          NaN in the slab test
          `world:raycast(x1, y1, x2, y2)` divides by dx. When x1 equals x2, a debug build stops with `assertion failed: isfinite(t)` and a release build quietly returns no hit. 0.11.2, nixpkgs, NixOS Linux.
      - facts: {key: "aimed dead straight down", version: "1.1.0", os: [windows, "Windows"]}
        text: |
          Following the platformer tutorial, character can never jump
          I'm a retired bookkeeper and new to all this, so forgive me. Chapter 4 has you send a short invisible line from the feet to find out whether there is floor. Mine never finds any. After two evenings I mistyped one number so that the line leans a hair to the left, and now it works every time. It appears that it fails only when aimed dead straight down, which is what the tutorial prints. Wrenfall 1.1.0 for Windows.
  - id: hinge-limit-degrees
    cause: A hinge's upper limit is not converted from degrees.
    area: physics
    reports:
      - facts: {key: "the upper limit is taken as radians", install: "LuaRocks", output: "hinge limits: -0.785 .. 45.000"}
        text: |
          ragdoll knees go all the way round
          `knee:setLimits(-45, 45)`, degrees like the docs say. bends backwards to 45 and stops, good. forwards it spins seven times. printing the joint gives

          hinge limits: -0.785 .. 45.000

          so the lower one is converted and the upper limit is taken as radians. horrifying to watch. got the engine from LuaRocks, LuaJIT 2.1
  - id: resample-stream
    cause: Streamed sources are played at the device's sample rate without being resampled.
    area: audio
    reports:
      - facts: {key: "streamed sources skip the resampler", version: "1.0.2", os: [linux, "Debian 12"], install: "Flatpak", output: "mixer: device 48000 Hz, source 44100 Hz, ratio 1.000"}
        text: |
          Conversion ratio is always 1 for type "stream"
          ```
          mixer: device 48000 Hz, source 44100 Hz, ratio 1.000
          ```
          The same Ogg opened as "static" gets 0.919, as it should. It looks as though streamed sources skip the resampler. Debian 12, Flatpak, 1.0.2.
      - facts: {key: "about a semitone and a half sharp", os: [macos, "Mac Studio"]}
        text: |
          The score is in the wrong key
          I'm the composer on this project, not a programmer. In the game my pieces are about a semitone and a half sharp from the first note, and a three-minute cue is over in two forty-five. The short stingers, which I'm told are loaded whole and not read as they play, are at the right pitch, so the two clash hideously. I deliver everything at CD rate. As an experiment I bounced one cue at 48k, and that one is in tune. Heard on my Mac Studio.
  - id: pitch-pool
    cause: A reused voice keeps the pitch of the sound that last used it.
    area: audio
    like: resample-stream
    reports:
      - facts: {key: "inherits the pitch of whatever used that voice last", version: "0.11.1", install: "itch.io app"}
        text: |
          Music sometimes plays too high and fast
          All my files and my device are 48 kHz, and the title theme is fine on launch. Coins play with pitch 1.5. Collect a lot of them, go back to the title, and it's chipmunks; after the slow-motion death sound it's a dirge. A new sound inherits the pitch of whatever used that voice last. Calling setPitch(1) on everything hides it. 0.11.1 from the itch.io app.
  - id: headphones-unplug
    cause: The mixer does not reopen its output when the device goes away.
    area: audio
    reports:
      - facts: {key: "Pull out USB headphones", version: "0.9.2", os: [windows, "Windows 10"], install: "the installer", output: "mixer: no free voice, sound dropped"}
        text: |
          Silence for good after unplugging a headset
          Pull out USB headphones mid-game and other programs move to the speakers. We go silent until restart, even if they're plugged back in. Nothing finishes playing any more, so before long it's `mixer: no free voice, sound dropped` on every shot. Windows 10, 0.9.2 from the installer.
  - id: paused-voices
    cause: Stopping a paused sound does not release its voice.
    area: audio
    like: headphones-unplug
    reports:
      - facts: {key: "stop() on a paused sound never gives its voice back", version: "1.1.1", output: "mixer: no free voice, sound dropped"}
        text: |
          Game goes quiet after a while
          Built-in speakers, nothing plugged in or out. Pause menu, Restart level, repeat: each time a few more effects go missing, with

          > mixer: no free voice, sound dropped

          Boiled down to pause-then-stop in a loop, which is mute after exactly 32 rounds. So stop() on a paused sound never gives its voice back. (1.1.1)
  - id: focus-stuck-key
    cause: Keys held when the window loses focus are never released.
    area: input
    reports:
      - facts: {key: "released while another window has focus", version: "0.10.0", os: [linux, "Linux Mint"], install: "AppImage", output: "isDown(d)=true focus=false"}
        text: |
          Key state isn't cleared on blur
          A key that is pressed in the game and released while another window has focus stays down until it is pressed again. The engine's debug log keeps printing `isDown(d)=true focus=false` with both hands in the air. AppImage of 0.10.0 on Linux Mint.
      - facts: {key: "a chat call popped up in front", version: "1.0.1", install: "Steam"}
        text: |
          Lost a permadeath run to a phone call
          Four hours into testing my own roguelike, walking east, when a chat call popped up in front. I let go of everything, declined it, clicked back, and watched my wizard keep marching east all by himself, into acid. He does it every time if I'm mid-stride when something else takes over. One tap on the arrow snaps him out of it. Engine 1.0.1, the Steam edition.
  - id: deadzone-negative
    cause: The stick dead zone is applied only to positive axis values.
    area: input
    like: focus-stuck-key
    reports:
      - facts: {key: "small negative values get through", os: [windows, "Windows 11"], install: "winget", output: "leftx=-0.031 deadzone=0.20"}
        text: |
          Player walks by himself
          Creeps to the left from the moment the game starts, with nobody touching anything, and stops when I unplug the pad. I logged the stick at rest: `leftx=-0.031 deadzone=0.20`. Small positive values are zeroed, small negative values get through. Missing abs()? Windows 11, installed with winget.
  - id: mouse-hidpi
    cause: Mouse positions are not scaled on high-density displays.
    area: input
    reports:
      - facts: {key: "half of where the pointer really is", version: "0.9.4", os: [macos, "macOS Ventura"], output: "click at 640,400 (window 2560x1600)"}
        text: |
          Can't hit my own Start button
          On the built-in Retina screen the mouse position is half of where the pointer really is. Clicking dead centre logs `click at 640,400 (window 2560x1600)`. Drag the window to my old external monitor and all is well. macOS Ventura, 0.9.4.
  - id: typed-text-log
    cause: Everything typed into masked text fields is written to a log that all users of the computer can read.
    area: input
    security: true
    reports:
      - facts: {key: "including what they type into the masked password box", version: "1.1.0", os: [linux, "Ubuntu"], install: "the PPA", output: "textinput: 'h' masked=1"}
        text: |
          /tmp/wren-keys.log grows without limit
          Our club's shared Ubuntu machines keep running low on space. Even in release mode the keyboard code appends a line per character, like `textinput: 'h' masked=1`, to a file that every account can read. Scrolling through, I can follow everything that the other members wrote, including what they type into the masked password box of our login screen. Could the file be capped at a few MB? 1.1.0 from the PPA.
  - id: save-sparse
    cause: Saving a table with a gap in its integer keys drops everything after the gap.
    area: storage
    reports:
      - facts: {key: "stops at the first nil", version: "0.11.2", install: "compiled from the tag", output: "expected 3 entries, got 1"}
        text: |
          save.write doesn't round-trip sparse arrays
          ```lua
          save.write("t", {[1]="a", [3]="c", [4]="d"})
          assertCount(save.read("t"), 3)
          ```
          fails with `expected 3 entries, got 1`. The serialiser sees key 1, decides that it's a list, and stops at the first nil. 0.11.2 compiled from the tag.
      - facts: {key: "everything to the right of the empty slot is gone", version: "1.0.0", os: [windows, "Windows"], install: "portable zip"}
        text: |
          Players are losing their items and I am getting one-star reviews
          It took ages to pin down. The backpack is numbered slots. Drink the potion in slot 2, quit, continue, and everything to the right of the empty slot is gone. Fill the slot before quitting and nothing is lost. The items are in the table when I hand it over to be saved, and they are not in the file. Somebody lost a sword that takes eleven hours to get. 1.0.0 portable zip, Windows.
  - id: save-not-flushed
    cause: A save that is still being written at quit is cut short.
    area: storage
    like: save-sparse
    reports:
      - facts: {key: "exits before the background write has finished", os: [macos, "iMac"], output: "save.read: unexpected end of data"}
        text: |
          End of the save is missing after Save & Quit
          My world is a 9 MB table with only string keys. Saved from the menu, it always comes back. When I call quit() on the next line, the file ends at some random multiple of 64 KB, and the next launch says "save.read: unexpected end of data". The manual promises that quit waits, yet the process exits before the background write has finished. Sleeping a second first avoids it on my iMac.
  - id: save-runs-code
    cause: Saved games are loaded by running them as unrestricted Lua.
    area: storage
    security: true
    reports:
      - facts: {key: "save.read simply runs whatever is in the file", version: "0.10.3", install: "conda-forge"}
        text: |
          Loading a shared save is slow and opens a browser tab
          People swap save files for my farming game on a forum. One popular "all crops unlocked" file takes five seconds to load, during which the uploader's video channel opens and a text file advertising it turns up in Documents. Inside there are a few lines of Lua above the data that start other programs, and it seems save.read simply runs whatever is in the file. Is there some way to show a loading spinner meanwhile? Players think that it has frozen. 0.10.3 from conda-forge.
  - id: mod-log-swapped
    cause: Refused file access by a mod is logged as granted.
    area: storage
    false_alarm: true
    reports:
      - facts: {key: "the call returns nil and the file is never opened", version: "1.1.1", os: [linux, "Debian"], output: "mod 'probe': access granted to /etc/passwd"}
        text: |
          CRITICAL: mod sandbox escape
          I wrote a test mod that asks for a file outside its folder, and the log says

              mod 'probe': access granted to /etc/passwd

          For completeness: the call returns nil and the file is never opened, according to strace, and writes are refused likewise. In modfs.c the words "granted" and "denied" are swapped in the log statement. I would still like this handled as a vulnerability, with credit. 1.1.1, Debian.
  - id: export-signing-password
    cause: Export copies the signing certificate and its password into the game's archive.
    area: shipping
    security: true
    reports:
      - facts: {key: "my signing certificate and, in export.cfg, the password for it", os: [windows, "Windows 11"], install: "MSI"}
        text: |
          Two unnecessary files in every exported game
          I'm trying to get under a jam's size limit, so I unzipped the build that's up on my public download page to see what could go. The exporter has added a _build folder by itself. It holds my signing certificate and, in export.cfg, the password for it in plain text, both copied from the editor's preferences. The game runs fine without them. That's 6 KB I could use for another sound! Windows 11, MSI.
  - id: export-exec-bit
    cause: Exported zip archives lose the executable permission.
    area: shipping
    reports:
      - facts: {key: "stored without the executable bit", version: "1.0.2", os: [linux, "Pop!_OS Linux"], install: "the tarball", output: "./moth: Permission denied"}
        text: |
          Exported game needs chmod +x
          `wren export --zip`, unzip, run: `./moth: Permission denied`. The launcher is stored without the executable bit. Exporting to a folder is fine. Pop!_OS Linux, 1.0.2 from the tarball.
  - id: export-two-dots
    cause: Export leaves out files whose names contain more than one dot.
    area: shipping
    reports:
      - facts: {key: "any file with a second dot in its name", version: "0.11.0", output: "could not open art/boss.final.png"}
        text: |
          Works in the editor, crashes at the boss once published
          Let the record show that I demoed this to a publisher. The finished build got as far as the boss and said `could not open art/boss.final.png`. I have since compared the archive with the project, and any file with a second dot in its name is left out, with no warning. Yes, I also have boss.final.final.png. It's missing too. 0.11.0.
requests:
  - facts: {key: "load glTF meshes and fly a perspective camera", area: graphics, topic: three-d}
    text: |
      Just one more axis
      I like the API so much that I don't want to leave for my next project. If I could load glTF meshes and fly a perspective camera among them, with a depth buffer and a couple of lights, I wouldn't have to.
  - facts: {key: "an export target for the Switch", area: shipping, topic: consoles}
    text: |
      Our publisher is asking about Nintendo
      We have devkits and have signed the paperwork. What we lack is an export target for the Switch, and ideally PS5 after it. Is that something you would take on?
  - facts: {key: "wire boxes together", area: input, topic: visual-scripting}
    text: |
      For pupils who can't type yet
      My eight-year-olds have wonderful ideas and cannot find the brackets. Handling the keys and the gamepad is the one part that my template leaves to them. Could they wire boxes together to say what each button does, "when SPACE is pressed" joined to "jump", like in Scratch, and never see any Lua?
  - facts: {key: "bundle the AdMob SDK", area: shipping, topic: monetisation}
    text: |
      how do i earn from a free game
      need a checkbox at export time to bundle the AdMob SDK, so there's a banner and a watch-a-video-for-an-extra-life thing. selling gem packs would be good too
  - facts: {key: "have a neural model come up with the sound", area: audio, topic: generative}
    text: |
      sound.fromPrompt("wet footstep in a cave")
      Solo dev, no microphone, no budget. I'd like to describe an effect in words and have a neural model come up with the sound. There are open weights small enough to include.
  - facts: {key: "keep players' saves on a Wrenfall server", area: storage, topic: cloud}
    text: |
      Continue on another computer
      I don't sell through a store that syncs, and I don't want to run a backend. You could keep players' saves on a Wrenfall server, tied to an email address, and every game made with the engine would get it for free.
  - facts: {key: "pan and fade a sound by its distance", area: audio, near: three-d}
    text: |
      3D sound
      Well, that's what everyone calls it; my game is as flat as they come. Given an x,y for the listener and one for the waterfall, the mixer should pan and fade a sound by its distance, so that I can stop doing it by hand on every frame.
  - facts: {key: "read the DualSense's gyro", area: input, near: consoles}
    text: |
      PlayStation 5 support (the controller)
      Lots of my players plug one into their desktop PC. Buttons and sticks work already. Please let us read the DualSense's gyro too, for tilt aiming.
  - facts: {key: "a capsule shape", area: physics}
    text: |
      Pill-shaped colliders
      Everybody builds their hero from two circles and a box, and then gets three contact callbacks per bump. A capsule shape would be one line and one callback.
  - facts: {key: "nine-slice", area: graphics}
    text: |
      Stretch a panel without stretching its corners
      **What are you trying to do?**
      Draw speech bubbles of any size from one little image.

      **What would help?**
      A nine-slice draw call that takes four margins.

      **Alternatives**
      Nine quads and some swearing.
  - facts: {key: "name the other mods that it must load after", area: storage}
    text: |
      Modders are calling their folders zzzz_
      Alphabetical order is documented and works, but it has led to an arms race. Let a mod's manifest name the other mods that it must load after.
pull_requests:
  - facts: {key: "a palette lookup shader", area: graphics}
    text: |
      Recolour sprites at draw time
      Adds a palette lookup shader and `gfx.setPalette(img)`. One slime sheet, twelve slimes. The example project cycles a waterfall, because I couldn't resist.
  - facts: {key: "surface velocity", area: physics}
    text: |
      Conveyor belts
      Gives each fixture a surface velocity, which the friction solver adds along the tangent. The default is 0, and the recorded simulations in the test suite replay bit for bit.
  - facts: {key: "decodes Opus", area: audio}
    text: |
      Smaller voice-over files
      Decodes Opus through libopusfile, behind a build option. Our 4,000 spoken lines went from 310 MB to 96 and none of us can hear a difference.
  - facts: {key: "pad:rumble(low, high, seconds)", area: input}
    text: |
      brrr
      this patch adds `pad:rumble(low, high, seconds)`. returns false on controllers with no motors. tried it on the three I own
  - facts: {key: "writes the project's icon into the exported executable", area: shipping}
    text: |
      No more little bird on everybody's game
      If the project settings name a PNG, this writes the project's icon into the exported executable at the usual six sizes. I am fond of the bird, and it stays as the default.
  - facts: {key: "byte-identical archives", area: shipping}
    text: |
      Reproducible exports
      Sorts the entries and fixes their timestamps, so that exporting a project twice gives byte-identical archives. The patch that our players download for a one-line change shrank from 80 MB to 40 KB.
