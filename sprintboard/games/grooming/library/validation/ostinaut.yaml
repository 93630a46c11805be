name: ostinaut
about: a desktop sequencer for MIDI and audio
releases: ["6.0", "6.1", "6.2", "7.0", "7.1"]
platforms: [windows, macos, linux]
areas:
  piano-roll: drawing and editing notes
  recording: capturing takes from microphones and keyboards
  mixer: faders, panning, sends and buses
  plugins: finding and hosting third-party instruments and effects
  export: writing a finished song out to audio or MIDI files
topics:
  notation: showing or printing sheet music
  video: working with video
  collaboration: working together over the internet
  generative: composing music with AI
  dj: DJ features
defects:
  - id: quantize-offset
    cause: Quantize measures the grid from the clip's start, not from the bar.
    area: piano-roll
    reports:
      - facts: {key: "grid origin is the clip's left edge", version: "7.0.2", os: [linux, "Arch Linux"], install: "compiled from git"}
        text: |
          Quantize uses clip-relative ticks
          Trim 37 ticks off the front of a clip, select all, Q. Each note ends up exactly 37 ticks after a drawn gridline, so the grid origin is the clip's left edge while the lines are drawn from the bar. 7.0.2 compiled from git on Arch Linux.
      - facts: {key: "only in parts that I dragged into place with snap off", version: "6.2.1", os: [windows, "win 11"]}
        text: |
          tightening my hats makes them MORE off
          yo so i hit the button to pull the notes onto 16ths and they all line up with each other but the whole lot sits a hair behind the kick, same amount every note. only in parts that I dragged into place with snap off, the ones that start dead on the bar come out perfect. ostinaut 6.2.1 win 11
      - facts: {key: "The region begins part-way through a beat", os: [macos, "MacBook Pro"], install: "the .dmg", output: "48 of 48 notes still off the grid"}
        text: |
          Timing correction lands between the lines
          I am preparing rehearsal tracks for a choir. The region begins part-way through a beat, because I cut it just before the altos' upbeat. When I correct the timing the status bar admits "Quantize (1/8): 48 of 48 notes still off the grid", and indeed none is on a quaver; all are displaced by precisely the distance from the beat to my cut. If I extend the region back to the barline and try again, the result is correct. MacBook Pro, from the .dmg on your website.
  - id: swing-sticks
    cause: Swing stays applied by Quantize after its box is unticked.
    area: piano-roll
    like: quantize-offset
    reports:
      - facts: {key: "unticking Swing does nothing until a restart", version: "7.1.0", os: [windows, "Windows 10"], install: "installer", output: "Quantized 16 notes (1/16, swing 62%)"}
        text: |
          Quantized notes are late
          Clip starts on bar 1. Downbeats land right, but every second sixteenth is late. I had used a shuffle earlier in the session and it appears that unticking Swing does nothing until a restart; it even says `Quantized 16 notes (1/16, swing 62%)` with the box empty. 7.1.0, normal installer, Windows 10.
  - id: transpose-clamp
    cause: Transposing past the top note clamps pitches, and undo subtracts instead of restoring.
    area: piano-roll
    reports:
      - facts: {key: "undo brings them down still squashed", version: "6.1.0", install: "portable zip", output: "Transpose: 4 notes clamped to 127"}
        text: |
          Chord turns into a single note
          Push a high chord up an octave too many and the notes pile up on G9, with `Transpose: 4 notes clamped to 127` in the status bar. Fair enough, but undo brings them down still squashed on one pitch. Voicing gone. 6.1.0 portable zip.
  - id: velocity-zoom
    cause: The velocity lane does not follow horizontal scrolling.
    area: piano-roll
    reports:
      - facts: {key: "the velocity stalks underneath stay where they were", os: [linux, "Ubuntu Studio"], install: "Flatpak"}
        text: |
          I keep changing the loudness of the wrong note
          When I scroll sideways with the touchpad, the notes move and the velocity stalks underneath stay where they were. So the stalk under a note belongs to some other note, two bars back. Using the scrollbar moves both. I didn't have this in 6.0, and since then the Flatpak has updated itself I don't know how many times. Ubuntu Studio 23.10, on Wayland.
  - id: split-zero
    cause: Splitting a note exactly at its start makes a note of zero length and aborts.
    area: piano-roll
    reports:
      - facts: {key: "click the scissors exactly on the start of a note", version: "6.0.4", os: [macos, "macOS 12"], output: "Assertion failed: (length > 0)"}
        text: |
          Scissors crash
          With snap on, click the scissors exactly on the start of a note. Boom.
          ```
          Process: Ostinaut
          Version: 6.0.4
          OS: macOS 12.6
          Assertion failed: (length > 0)
          ```
  - id: punch-zero
    cause: Stopping during the count-in makes an empty take and aborts.
    area: recording
    like: split-zero
    reports:
      - facts: {key: "press stop while the count-in is still clicking", version: "7.0.0", os: [linux, "Fedora"], install: "dnf", output: "Assertion failed: (length > 0)"}
        text: |
          Aborts if the singer isn't ready
          Arm a mic track, start a take, and press stop while the count-in is still clicking. The program vanishes and the terminal has

              Assertion failed: (length > 0)

          No editing involved, it happens in an empty project. Fedora 39, 7.0.0 via dnf.
  - id: loop-drift
    cause: Each pass of a looped audio take is cut at a buffer boundary, so passes drift.
    area: recording
    reports:
      - facts: {key: "each pass is a bit later than the one before", version: "7.1.1", os: [windows, "Windows 11"], install: "winget"}
        text: |
          I thought I was getting worse at guitar
          I set four bars to cycle and play the solo again and again to pick the best. First go is in time. After that each pass is a bit later than the one before, and by the twentieth it's embarrassing. My teacher listened in the room and says it isn't me. Small buffer makes it less bad. 7.1.1 from winget, Windows 11, Scarlett 2i2.
      - facts: {key: "the cycle length rounded down to a whole number of buffers", version: "6.2.0", install: "built with CMake myself"}
        text: |
          Take lanes accumulate an offset (measured)
          Patched the click back into input 1 and captured ten laps. Transient offset per lane in samples: 0, 136, 272, 408... The loop is 88200 long and the block 512, remainder 136. So the file is being sliced into lanes at the cycle length rounded down to a whole number of buffers. 6.2.0, built with CMake myself.
  - id: latency-sign
    cause: The manual input latency offset is applied with the wrong sign.
    area: recording
    like: loop-drift
    reports:
      - facts: {key: "entering 12 ms makes it 24 ms late", version: "6.1.2", os: [macos, "iMac"], install: "Homebrew cask"}
        text: |
          Overdubs land late
          Single straight takes, no looping, constant from start to end. My converter adds 12 ms, so I used the manual input offset, which the tooltip says moves takes earlier. But entering 12 ms makes it 24 ms late. Minus 12 cures it. iMac, Homebrew cask, 6.1.2.
  - id: velocity-zero
    cause: A note-on with velocity zero is not treated as a note-off when capturing.
    area: recording
    reports:
      - facts: {key: "releases keys with 90 nn 00", version: "7.0.1", os: [linux, "Debian"], install: "AppImage", output: "closing 214 unterminated notes at end of take"}
        text: |
          Note-on with velocity 0 must count as note-off
          My DX7 releases keys with 90 nn 00, as MIDI 1.0 permits. Live thru is right, but when capturing I get `closing 214 unterminated notes at end of take`. 7.0.1 AppImage on Debian.
      - facts: {key: "never sends Note Off, only a second Note On at zero strength", version: "7.1.0", os: [windows, "Windows laptop"]}
        text: |
          Everything I play on the Clavinova is held for ever
          It sounds normal while I'm playing, but in the finished take each note stretches to the very end, like a cathedral. No pedal is connected. My son's little Akai works fine. He looked with a monitor program and says my piano never sends Note Off, only a second Note On at zero strength, and that this is allowed. Windows laptop, and Help > About has 7.1.0.
  - id: disk-full
    cause: A take that runs out of disk is left with a zero-length header.
    area: recording
    reports:
      - facts: {key: "header was never finalised", os: [macos, "Mac mini"], output: "Could not write take: No space left on device"}
        text: |
          Lost a whole concert (nearly)
          Fifty minutes into a string quartet the drive filled up and I got "Could not write take: No space left on device". My fault. What isn't my fault is that the fifty minutes before then showed as an empty region. The WAV was 1.7 GB, but its header was never finalised, and I only got the music back by loading it as raw data in Audacity 3.4. The manual promises that what has been captured is kept. This was on the hall's Mac mini, which I won't see again for a month.
  - id: track-name-path
    cause: A project's track name is used unchecked as the path of a new take.
    area: recording
    security: true
    reports:
      - facts: {key: "overwrote a file in my Documents folder, nowhere near the project", version: "6.2.1", install: "the official installer"}
        text: |
          Take saved in a strange place with a downloaded template
          I got a vocal template from a stranger on a forum. Its one track is named `../../../Documents/thesis.docx`, which I took for a joke. I sang a line, and the take overwrote a file in my Documents folder, nowhere near the project: that very thesis, with no question asked. I have a backup. How do I get takes to go in the Audio folder again? 6.2.1, the official installer.
  - id: solo-bus
    cause: Solo mutes the buses that the soloed track feeds.
    area: mixer
    reports:
      - facts: {key: "solo the snare, which goes into a Drums group", version: "7.0.2", os: [macos, "Sonoma on a MacBook"], install: "dragged from the .dmg"}
        text: |
          Solo = silence
          I solo the snare, which goes into a Drums group, and hear nothing at all unless I also solo the group. Tracks that go straight to the master are OK. 7.0.2 dragged from the .dmg, Sonoma on a MacBook.
      - facts: {key: "the return's mute light comes on by itself", version: "7.1.1", install: "release tarball"}
        text: |
          Vocal goes dry when I listen to it alone
          The vocal has a send to a reverb bus. Press S on the vocal and the return's mute light comes on by itself along with all the unrelated tracks, although it is being fed by the thing I want to hear. In 6.2 whatever was downstream stayed open. Now on 7.1.1, release tarball.
      - facts: {key: "implicit muting ignores the routing graph", os: [linux, "NixOS"], output: "solo: muting 'Strings bus' (not soloed)"}
        text: |
          Downstream strips should be implicitly soloed
          Violin 1 -> Strings bus -> Master. On isolating Violin 1 the debug log has

              solo: muting 'Strings bus' (not soloed)

          so implicit muting ignores the routing graph and simply closes every other strip. NixOS, PipeWire 1.0.1. I may have time for a patch if someone points me to the right class.
  - id: fader-inf
    cause: A fader saved at minus infinity is read back as 0 dB.
    area: mixer
    reports:
      - facts: {key: "pulled all the way down comes back at 0 dB", version: "6.1.1", os: [windows, "Windows 10"], install: "Chocolatey", output: "bad gain value '-inf', using default"}
        text: |
          RIP my ears
          Any fader saved while pulled all the way down comes back at 0 dB next time the song is opened. Mine was a test tone. The log, calmly: `bad gain value '-inf', using default`. YOU wrote that value! 6.1.1, Chocolatey, Windows 10.
  - id: pre-fader-copy
    cause: Duplicating a strip turns pre-fader sends into post-fader ones.
    area: mixer
    like: solo-bus
    reports:
      - facts: {key: "the copy's sends have all become post-fader", version: "6.0.2", os: [linux, "Linux Mint"], install: "apt"}
        text: |
          Reverb disappears on a duplicated channel
          I keep a channel's fader down and use a pre-fader send for a wet-only ghost voice. Duplicate that channel and the copy is silent. Nothing is soloed or muted; the copy's sends have all become post-fader. Linux Mint, 6.0.2 from apt.
  - id: pan-swap
    cause: The pan readout swaps left and right for mono strips.
    area: mixer
    reports:
      - facts: {key: "the label under the knob counts up with an R", install: "the release zip"}
        text: |
          Pan label contradicts my ears
          I teach music technology to fourteen-year-olds, who enjoy nothing more than the software being wrong. On a mono channel, turn the knob to the left: the sound goes left, as it should, but the label under the knob counts up with an R. Stereo channels are labelled correctly. We checked that the headphones were on the right way round, all thirty pairs. Our technician installed it from the release zip, and the About box is locked away.
  - id: scan-unicode
    cause: The scanner cannot open plug-ins whose path has non-ASCII characters.
    area: plugins
    reports:
      - facts: {key: "my user folder is called Jürgen", version: "7.0.1", os: [windows, "Windows 11"], install: "MSI", output: "Scan failed: could not load module"}
        text: |
          No VST is found in my own folder
          Hello together, my user folder is called Jürgen and for every synth under it comes "Scan failed: could not load module". I copy the same files to D:\vst, then they function. Also D:\Klänge makes the error. Ostinaut 7.0.1 (MSI) under Windows 11.
      - facts: {key: "renamed the folder from Синтезаторы to Synths", version: "6.2.0", os: [windows, "Win10"], output: "no such file: E:/???????????/Dexed.vst3"}
        text: |
          Question marks in scanner log
          `no such file: E:/???????????/Dexed.vst3`
          I renamed the folder from Синтезаторы to Synths and Dexed 0.9.6 appeared in the list at once. Your 6.2.0, Win10.
  - id: scan-symlink
    cause: The scanner does not resolve a bundle that is a symbolic link.
    area: plugins
    like: scan-unicode
    reports:
      - facts: {key: "the bundle is a symlink", version: "7.1.0", os: [linux, "openSUSE Tumbleweed"], install: "zypper", output: "Scan failed: could not load module"}
        text: |
          Surge is rejected, other hosts load it
          "Scan failed: could not load module" for /opt/vst3/Surge.vst3 (Surge 1.3.0). It happens whenever the bundle is a symlink; replace the link by a real copy at the same path and it's accepted. 7.1.0 from zypper, openSUSE Tumbleweed.
  - id: state-bypassed
    cause: A bypassed plug-in's state is not saved.
    area: plugins
    reports:
      - facts: {key: "bypassed at the moment I save", version: "6.1.2", install: "the download on your site", output: "state chunk empty, loading init preset"}
        text: |
          Third-party effects forget their settings
          Any effect that is bypassed at the moment I save is back to factory settings on reopening, with `state chunk empty, loading init preset` in the message pane. Tried three vendors, VST3 and CLAP. Active ones are recalled. I'm on 6.1.2, installed from the download on your site.
  - id: gui-scale
    cause: Plug-in windows are sized without the display's scale factor.
    area: plugins
    reports:
      - facts: {key: "only the top-left quarter", os: [windows, "Surface with Windows 11"], install: "Microsoft Store"}
        text: |
          Can't reach the knobs
          With the screen at 200%, the frame that opens for any VST shows only the top-left quarter of it and can't be dragged larger. Vital 1.5.5, Kontakt 7.6, all of them. At 100% it fits but then I need a magnifying glass. Surface with Windows 11, got it from the Microsoft Store.
  - id: project-runs-binary
    cause: Opening a project loads any library that it names, from its own folder, unasked.
    area: plugins
    security: true
    reports:
      - facts: {key: "ran a program that came inside the project folder", version: "7.0.0", os: [linux, "Kubuntu"]}
        text: |
          Unknown effect in a contest entry isn't in my list
          I'm judging a remix contest. Merely opening one entrant's song ran a program that came inside the project folder: a terminal popped up saying hello, and my wallpaper changed to his logo. Cute. It's listed on his track as an effect, though I never installed or approved it and that folder's not among my scan paths. My issue is that it doesn't show up in the effect browser, so I can't see who makes it. 7.0.0, Kubuntu.
  - id: sandbox-badge
    cause: The isolation badge of a plug-in is wrong after it is reloaded.
    area: plugins
    false_alarm: true
    reports:
      - facts: {key: "only the badge that is wrong", version: "7.1.1", os: [macos, "macOS 14"], install: "brew", output: "Warning: running without sandbox"}
        text: |
          Sandbox escape!!! critical security flaw
          Hit Reload on any AU and its title bar changes to "Warning: running without sandbox". Malware could own my studio!!

          Update: Activity Monitor shows it's still in its own helper process, Sandbox column Yes, and my test effect is still denied all file access. So it's only the badge that is wrong. Leaving the title so this gets seen. 7.1.1, brew, macOS 14.
  - id: tail-cut
    cause: The tail setting is ignored when rendering.
    area: export
    reports:
      - facts: {key: "Tail is set to 5 s", version: "6.2.1", os: [macos, "Mac Studio"], install: "pkg installer", output: "render: range 184.000 s, tail 0.000 s"}
        text: |
          Bounce ignores the tail field
          Tail is set to 5 s in the dialog. Log: `render: range 184.000 s, tail 0.000 s`. Any format. 6.2.1, pkg installer, Mac Studio.
      - facts: {key: "the box for extra seconds at the end", version: "7.0.2"}
        text: |
          My song ends like someone pulled the plug
          The last chord is meant to ring away into nothing, and it does when I press play. In the WAV I made for my sister's wedding it is chopped dead right where the last block on the timeline finishes. I found the box for extra seconds at the end and tried 3, 10 and 60, and the file comes out the same length each time. FLAC too. The wedding is soon and I'd hate for the first dance to end with a click. I have Ostinaut 7.0.2.
  - id: mp3-flush
    cause: The MP3 encoder's last frames are not flushed.
    area: export
    like: tail-cut
    reports:
      - facts: {key: "MP3 is always about 50 ms shorter than the WAV", version: "6.0.4", os: [linux, "Slackware Linux"], install: "SlackBuild"}
        text: |
          End of file is cut off
          The MP3 is always about 50 ms shorter than the WAV of the same range, which is complete to the sample. Ruins my game loops. I don't see lame_encode_flush called anywhere. 6.0.4 by SlackBuild on Slackware Linux, LAME 3.100.
  - id: smf-tempo
    cause: Only the first tempo is written to a MIDI file.
    area: export
    reports:
      - facts: {key: "just one Set Tempo event", os: [windows, "Windows 10"], install: "Scoop", output: "Wrote 14 tracks, 1 tempo event"}
        text: |
          Ritardando is missing from the .mid
          The cue has nine tempo changes. The file I save for the orchestrator contains just one Set Tempo event, the opening 96 bpm, and the dialog even admits it: "Wrote 14 tracks, 1 tempo event". She opens it in Dorico 5.1 and it marches along to the end. Windows 10, whatever Scoop has at present.
  - id: stems-collide
    cause: Stems of tracks with the same name are written to one file name.
    area: export
    reports:
      - facts: {key: "three tracks all called Gtr", version: "7.1.0", install: "nightly zip", output: "12 stems written"}
        text: |
          12 stems written, 10 in the folder
          I have three tracks all called Gtr. The manual says such names get a number, but each render lands on the one before, and the dialog still ends with "12 stems written". The mix engineer noticed, I didn't. 7.1.0 nightly zip.
  - id: token-in-tags
    cause: Rendered files carry the whole settings, passwords included, in their tags.
    area: export
    security: true
    reports:
      - facts: {key: "my account password in plain letters", version: "6.1.0", os: [macos, "MacBook Air"], install: "disk image"}
        text: |
          Long gibberish in the Comment tag of my FLACs
          A fan who bought my album says that his player scrolls a huge text under each title. I looked, and every file I've bounced has all my Ostinaut preferences in the Comment tag, down to the sample shop login with my account password in plain letters. It looks so unprofessional. I'd like that field to just have the band's address. 6.1.0 from the disk image, MacBook Air.
requests:
  - facts: {key: "see the notes on a five-line stave with clefs", area: piano-roll, topic: notation}
    text: |
      I read dots, not bricks
      Forty years of cello have left me unable to think in coloured rectangles. Might the note editor have a mode to see the notes on a five-line stave with clefs, and enter them there?
  - facts: {key: "a PDF part for each player", area: export, topic: notation}
    text: |
      Something to put on the horn section's stands
      Next to WAV and MIDI in the output formats, I'd like a PDF part for each player, properly engraved and transposed for their instrument.
  - facts: {key: "pick an MP4 and get it back with my mix as its soundtrack", area: export, topic: video}
    text: |
      Bounce onto the director's cut
      For every revision I render, open another program, line things up and render again. Let me pick an MP4 and get it back with my mix as its soundtrack, with a little picture window to check the sync.
  - facts: {key: "arm a track in my session from her house", area: recording, topic: collaboration}
    text: |
      Our singer moved to Lisbon
      Could she arm a track in my session from her house, hear the backing, and have her take appear on my timeline as she sings? We're tired of mailing zips.
  - facts: {key: "have a neural model write the next eight bars", area: piano-roll, topic: generative}
    text: |
      Beat block button
      select a melody, type "sadder, kinda 80s", have a neural model write the next eight bars as editable notes. would be insane
  - facts: {key: "two decks with a crossfader", area: mixer, topic: dj}
    text: |
      Club mode for the console
      Give the console two decks with a crossfader, kill EQs and headphone cue, so I can beatmatch one record into the next all night without switching to Mixxx.
  - facts: {key: "label the keys on the left as Do Re Mi", area: piano-roll, near: notation}
    text: |
      Support for solfège notation
      In Italy nobody says C D E. An option to label the keys on the left as Do Re Mi would help my pupils much. The grid itself is good as it is.
  - facts: {key: "a second headphone mix", area: mixer, near: collaboration}
    text: |
      Better for working with a partner
      When the two of us are in the same room, the drummer wants all click and I want none. Please add a second headphone mix with its own row of level knobs on each strip.
  - facts: {key: "a preset for 48 kHz WAV at -14 LUFS", area: export, near: video}
    text: |
      YouTube-ready output
      The people I write jingles for do the picture themselves and always ask for the same audio spec. Could the render dialog have a preset for 48 kHz WAV at -14 LUFS?
  - facts: {key: "star my favourite synths", area: plugins}
    text: |
      I own 412 VSTs and use nine
      Let me star my favourite synths and effects so that they come first in the insert menu.
  - facts: {key: "keep the last minute of whatever I played", area: recording}
    text: |
      The best take is always the one before the red button
      It would be wonderful if an armed track would keep the last minute of whatever I played, so that I could turn it into a clip afterwards.
pull_requests:
  - facts: {key: "Shades the rows that are outside the chosen scale", area: piano-roll}
    text: |
      Scale highlighting
      Shades the rows that are outside the chosen scale in the note editor. Church modes and both pentatonics for now. Checked against the light and dark themes.
  - facts: {key: "starts the take when the input passes a threshold", area: recording}
    text: |
      Sound-activated start
      For those of us who sit behind a drum kit, far from the mouse. It starts the take when the input passes a threshold, with 200 ms kept from before. No allocation on the audio thread.
  - facts: {key: "polarity flip button to each channel strip", area: mixer}
    text: |
      Ø
      Adds a polarity flip button to each channel strip, ramped over 5 ms so it doesn't pop.
  - facts: {key: "Updates the CLAP headers", area: plugins}
    text: |
      Bump CLAP to 1.2
      Updates the CLAP headers and implements the preset-load extension on the host side. Tried with six synths. The vendored diff is big; the part to read is the last commit.
  - facts: {key: "Opus to the render formats", area: export}
    text: |
      Ogg Opus output
      Adds Opus to the render formats, 64 to 256 kbit/s. The library is optional at build time.
  - facts: {key: "Draws the meters from a cached gradient", area: mixer}
    text: |
      Cheaper level meters
      Draws the meters from a cached gradient and repaints only what moved. With 96 strips showing, the UI thread falls from 38% to 9% here.
