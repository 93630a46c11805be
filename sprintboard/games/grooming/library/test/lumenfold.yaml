name: lumenfold
about: a self-hosted photo gallery server
releases: ["4.2", "4.3", "4.4", "5.0", "5.1"]
platforms: [linux, freebsd, windows, macos]
areas:
  ingest: getting files into the library, by upload or by scanning folders
  previews: making thumbnails and playable copies of videos
  sharing: links and albums for other people
  search: finding photos by words, dates and filters
  accounts: signing in, passwords and managing users
topics:
  faces: recognising the people in photos
  retouching: editing or retouching photos
  phone-app: a native app for phones
  cloud-storage: keeping the library in cloud object storage
  commerce: selling photos or prints
  federation: federation with social networks or other servers
defects:
  - id: same-name
    cause: An upload is skipped as a duplicate when only its file name matches an existing photo.
    area: ingest
    reports:
      - facts: {key: "my camera's counter rolled over", version: "5.0.3", os: [linux, "Debian"], install: "docker compose", output: "skip DSC_0001.JPG: already in library"}
        text: |
          Brand new photos treated as duplicates
          After 9999 shots my camera's counter rolled over, and now nothing I upload is accepted.

              skip DSC_0001.JPG: already in library

          The one in the library is a lighthouse. This one is a cat. Different size, different checksum. Debian host, docker compose, image lumenfold:5.0.3 with postgres:15.4.
      - facts: {key: "we own the same model, so the files are called alike", version: "4.4.1", os: [freebsd, "FreeBSD jail"], install: "pkg install"}
        text: |
          Half of my wife's holiday is missing
          I dragged in my card, 612 pictures, all good. Then hers, 840, and only the last 228 arrived. It took me an evening to see the pattern: we own the same model, so the files are called alike, and hers only got in where her numbers go higher than mine. Putting "anna-" in front of them all made them go in. Thank goodness we had not formatted the card. 4.4.1 in a FreeBSD jail, plain pkg install.
      - facts: {key: "always calls its output scan.tif", install: "Helm chart"}
        text: |
          Can only ever add one negative
          Our local history society is digitising a bequest of glass plates. The scanner software always calls its output scan.tif, and a volunteer uploads each one before doing the next plate. The progress bar completes and there's a green tick, yet the collection holds just the very first plate. Three Saturdays of work. If she remembers to rename the file, it is kept. The council's IT people run it for us from the Helm chart and I can put questions to them.
  - id: burst-dedupe
    cause: The folder scan treats frames taken in the same second as one photo.
    area: ingest
    like: same-name
    reports:
      - facts: {key: "exactly one frame survives for each second", version: "5.1.0", os: [windows, "Windows 11"], install: "the MSI", output: "scan: dropped as duplicate"}
        text: |
          Different photos skipped as duplicates (bursts)
          I shoot birds at 20 fps. Every file has a name that's unique in the whole library (date plus serial), yet after a folder scan exactly one frame survives for each second of capture time. The other nineteen get `scan: dropped as duplicate`. SubSecTimeOriginal is there, you just aren't reading it. 5.1.0 from the MSI on Windows 11.
  - id: symlink-loop
    cause: The folder scan follows symbolic links in a circle.
    area: ingest
    reports:
      - facts: {key: "a symlink pointing at its own parent", version: "4.3.0", os: [linux, "Ubuntu Server"], install: "your apt repo", output: "worker exited: out of memory"}
        text: |
          Scan never ends
          Left it overnight and woke to `worker exited: out of memory`. The "folders found" counter had reached two million; I have about 300. There's a symlink pointing at its own parent in an old backup and it goes round and round. Ubuntu Server 20.04, 4.3.0 from your apt repo.
  - id: zip-escape
    cause: Entries of an uploaded zip are unpacked without checking their paths.
    area: ingest
    security: true
    reports:
      - facts: {key: "replaced the server's own config.yml", version: "4.4.0", os: [linux, "Linux box"], install: "Community Apps template"}
        text: |
          Site title changed after my cousin uploaded a zip
          My cousin has an ordinary user login. He uploaded a zip made by some old backup tool, in which several entries begin with `../../`. The photos came in, but one of those entries replaced the server's own config.yml with his, so now my gallery is called "Dieter's Trains". I have put mine back. Can non-photos just be skipped? Linux box with Unraid, Community Apps template, 4.4.0.
  - id: chunk-empty
    cause: An upload whose size is an exact multiple of the chunk size never completes.
    area: ingest
    reports:
      - facts: {key: "an exact multiple of the 8 MiB chunk", version: "5.1.2", install: "built from the git tag", output: "400 empty chunk"}
        text: |
          Off by one in the chunked uploader
          If a file's size is an exact multiple of the 8 MiB chunk, the page sends one more, zero-length piece, gets `400 empty chunk`, and sits at 100% for ever. Append a byte and it works. My dashcam preallocates, so I hit this daily. 5.1.2, built from the git tag with Go 1.22.
  - id: sidecar-case
    cause: Sidecar files with an upper-case extension are ignored by the scan.
    area: ingest
    reports:
      - facts: {key: "sidecars ending in .XMP", os: [freebsd, "FreeBSD 14.0"]}
        text: |
          Star ratings not picked up for older folders
          The tool I used until some years ago wrote sidecars ending in .XMP, in capitals. When a folder is scanned these are passed over and the raws come in with no rating or caption. The neighbouring folders with lower case come in complete. I could rename forty thousand files, but they are on a read-only snapshot and I would like them to stay there. The machine runs FreeBSD 14.0 with exiftool 12.70.
  - id: icc-dropped
    cause: Thumbnails lose the colour profile without being converted to sRGB.
    area: previews
    reports:
      - facts: {key: "embedded ICC profile is stripped with no conversion", version: "5.0.1", os: [linux, "Fedora"], install: "rootless Podman"}
        text: |
          Wide-gamut sources need converting to sRGB
          When the small renditions are written, the embedded ICC profile is stripped with no conversion, so ProPhoto numbers get read as sRGB. Either keep the profile or transform. lumenfold 5.0.1, libvips 8.15, rootless Podman on Fedora.
      - facts: {key: "exported as Adobe RGB", version: "4.3.2", os: [macos, "Mac mini"], install: "Homebrew"}
        text: |
          My brides look ill
          Skin is greyish and the roses are brick coloured in the grid, and then you open the full-size file and it all springs to life. It's only the jobs I exported as Adobe RGB for the lab; the ones exported for web match perfectly. I can't show this to clients. Server is a Mac mini in the studio with 4.3.2 out of Homebrew.
      - facts: {key: "Only the ones tagged Display P3", version: "5.1.1"}
        text: |
          dull colors in the small tiles
          sunsets are kind of faded in the tiles, originals are vivid. Only the ones tagged Display P3 in the info panel, stills from my old sRGB compact are the same in both. regenerating didnt help. footer says 5.1.1
  - id: hdr-video
    cause: HDR video is transcoded without tone mapping.
    area: previews
    like: icc-dropped
    reports:
      - facts: {key: "the ffmpeg command has no tonemap step", os: [linux, "Arch"], install: "AUR package"}
        text: |
          Washed-out colours
          HLG and HDR10 clips look pale and foggy in the web player, whereas the downloaded file looks right in mpv. Watching the process list, the ffmpeg command has no tonemap step, it just squeezes 10 bit into 8. My still photos are all fine. Arch Linux, the AUR package, ffmpeg 6.1.1.
  - id: odd-height
    cause: Videos with an odd width or height are not padded before encoding.
    area: previews
    reports:
      - facts: {key: "1080x607", version: "4.4.2", os: [windows, "Windows 10"], install: "portable zip", output: "transcode failed: exit status 1"}
        text: |
          Cropped clips won't play
          A clip that I cropped to 1080x607 spins for ever in the player and the job page has "transcode failed: exit status 1". Crop it to 608 and all's well. Windows 10, portable zip, v4.4.2.
      - facts: {key: "screen recordings of a window", version: "5.0.0", install: "official container", output: "width not divisible by 2 (1365x768)"}
        text: |
          Some lecture captures never get a streamable copy
          We store screen recordings of a window, so sizes are arbitrary. Roughly three in four fail. With debug logging:
          ```
          lumenfold 5.0.0 (official container)
          [libx264] width not divisible by 2 (1365x768)
          ```
          Full-screen ones are always OK.
  - id: silent-video
    cause: The transcoder always asks for an audio stream.
    area: previews
    like: odd-height
    reports:
      - facts: {key: "no sound track at all", version: "4.2.5", os: [linux, "Raspberry Pi OS"], install: "arm64 .deb", output: "transcode failed: exit status 1"}
        text: |
          Trail camera videos don't play
          Ordinary 1920x1080 H.264, but with no sound track at all. Each one ends in `transcode failed: exit status 1`. I muxed in a silent track as an experiment and the badger appeared. Raspberry Pi OS, arm64 .deb of 4.2.5.
  - id: panorama-memory
    cause: Huge panoramas are decoded whole to make a thumbnail.
    area: previews
    like: symlink-loop
    reports:
      - facts: {key: "one 60000 pixel wide panorama", version: "4.3.1", install: "Docker", output: "worker exited: out of memory"}
        text: |
          Worker dies over and over
          The scan finishes in seconds and everything is listed. Then the thumbnail queue reaches one 60000 pixel wide panorama, RAM shoots to 7 GB, and

              worker exited: out of memory

          It restarts and takes the same picture again, so all behind it stay grey squares. 4.3.1 in Docker.
  - id: expiry-midnight
    cause: A link expires at the start of its last day, not at its end.
    area: sharing
    reports:
      - facts: {key: "dead for the whole of the day I picked", version: "5.0.2", os: [linux, "Rocky Linux"], install: "RPM", output: "This link has expired"}
        text: |
          "Valid through" is a day short
          The dialog says "valid through", but the client's link is dead for the whole of the day I picked. From one minute past midnight they see "This link has expired". Server and client are both on UTC. 5.0.2 RPM, Rocky Linux 9.
      - facts: {key: "choose today as the last day", version: "4.4.2", os: [windows, "Windows Server"]}
        text: |
          Link for party guests was useless from the moment I made it
          I wanted people to see the photo booth pictures only during the party, so it seemed natural to choose today as the last day. Nobody could open it, not even me ten seconds later; it told us we were too late. With tomorrow's date it worked, until midnight. We have 4.4.2 on the club's Windows Server.
  - id: guest-next
    cause: The guest viewer's next button walks the owner's whole library.
    area: sharing
    security: true
    reports:
      - facts: {key: "carried on into my other pictures, including the scan of my passport", version: "5.1.0", install: "docker run"}
        text: |
          Slideshow doesn't stop at the end of the album
          I sent the football parents a link to the twelve pictures from the match. One dad mentioned that after the twelfth he kept pressing the right arrow and it carried on into my other pictures, including the scan of my passport. He has no login. It would be neater if it looped back to the first one. Started with docker run, 5.1.0.
  - id: guest-order
    cause: The guest view ignores an album's manual order.
    area: sharing
    reports:
      - facts: {key: "visitors get them by date taken", version: "4.2.3", os: [macos, "macOS Monterey"], install: "the .pkg"}
        text: |
          Hand-arranged order is lost on the public link
          I spent an hour dragging Dad's memorial album into a story. I see my order; visitors get them by date taken, which for scans is meaningless. 4.2.3, installed from the .pkg on macOS Monterey.
  - id: guest-zip64
    cause: A guest's download-all archive is written without zip64.
    area: sharing
    reports:
      - facts: {key: "when the album is over 4 GB", os: [linux, "Ubuntu"], output: "End-of-central-directory signature not found"}
        text: |
          Guests' "Download all" gives a broken archive
          ### What happened
          People I send a link to can't open the zip when the album is over 4 GB. 3.9 GB is fine. I fetched one on the Ubuntu server itself to rule out the network:
          `End-of-central-directory signature not found`

          ### Version
          the newest I think

          ### Installation method
          _No response_
  - id: revoked-listed
    cause: A revoked link stays in the owner's list, marked as active.
    area: sharing
    false_alarm: true
    reports:
      - facts: {key: "the row stays green in my list", version: "5.0.3", os: [freebsd, "FreeBSD"], install: "ports tree"}
        text: |
          [VULNERABILITY] Revoked links remain ACTIVE
          I revoke a link and the row stays green in my list, just like the live ones. For a privacy product this is a scandalous security hole. I tested the address from a private window and from a friend's house, and it is refused there, as are the direct picture URLs, so no one gets in. But how is anyone to trust the list? 5.0.3 from the ports tree, FreeBSD 13.2.
  - id: accent-fold
    cause: The index folds accents but the query does not, so accented words never match.
    area: search
    reports:
      - facts: {key: "I type Kraków", version: "4.4.0", os: [linux, "openSUSE"], install: "tarball"}
        text: |
          Correct spelling finds nothing, wrong spelling finds all
          I have 300 photos with caption Kraków. I type Kraków: zero. I type Krakow: all 300. Same with Gdańsk. Please, I want to write my language properly. Version 4.4.0 from tarball, openSUSE.
      - facts: {key: "unaccent() is applied to the indexed text but not to the query", version: "5.1.1", install: "go install", output: "q=\"café\" hits=0"}
        text: |
          tsquery and tsvector are normalised differently
          Noticed `q="café" hits=0` in the log for a keyword I use all the time. In the SQL, unaccent() is applied to the indexed text but not to the query. Should be one line. 5.1.1 through go install, PostgreSQL 16.1.
  - id: hyphen-not
    cause: A hyphen inside a word is read as the exclusion operator.
    area: search
    like: accent-fold
    reports:
      - facts: {key: "the half after the hyphen is taken as a word to leave out", version: "4.3.2", os: [windows, "Windows 10"]}
        text: |
          No results for a town that's in dozens of captions
          Looking for Baden-Baden gives an empty page. From the chips under the box I gather that the half after the hyphen is taken as a word to leave out. The help says that minus excludes only after a space. 4.3.2, hosted on Windows 10.
  - id: iso-string
    cause: Range filters compare ISO values as text.
    area: search
    reports:
      - facts: {key: "returns ISO 800 and leaves out 12800", version: "5.0.0", os: [macos, "M1 Mac"], install: "brew"}
        text: |
          iso:>3200 is nonsense
          It returns ISO 800 and leaves out 12800. Alphabetical comparison? 5.0.0, brew, M1 Mac.
  - id: paging-ties
    cause: Result pages are cut by timestamp alone, so ties are skipped.
    area: search
    reports:
      - facts: {key: "says 450 matches but scrolling stops after the first 100", install: "my hosting company's one-click installer"}
        text: |
          Can't reach most of the results
          When I look for "grandma" the heading says 450 matches but scrolling stops after the first 100. These are all old prints, and I gave the whole box the very same date and time since no one knows better. With digital photos, which all have their own times, I can scroll through thousands. My guess is that it asks for "older than the last one shown" and there aren't any. I set it up with my hosting company's one-click installer, so I know nothing about what is underneath.
  - id: trash-in-results
    cause: Results include the user's own binned photos.
    area: search
    reports:
      - facts: {key: "photos I have put in my bin still turn up", version: "4.2.0", os: [linux, "CentOS 7"], install: "static binary", output: "This item is in the bin"}
        text: |
          Rejects come back when I filter by lens
          The blurry photos I have put in my bin still turn up, mixed with the keepers, for any `lens:` query. Clicking one gives a red "This item is in the bin". Word queries leave them out properly. Single user, 4.2.0 static binary on CentOS 7.
  - id: email-case
    cause: Addresses are stored as typed but lower-cased at sign-in.
    area: accounts
    reports:
      - facts: {key: "I created her as Maria.Lopez@", version: "5.1.2", os: [linux, "Debian 12"], install: "Docker", output: "Wrong email or password"}
        text: |
          New user can never log in
          I created her as Maria.Lopez@ our domain. However she types it she gets "Wrong email or password", even with the password set to `abc`. Deleted her, made her again in small letters, works. Docker on Debian 12, 5.1.2.
      - facts: {key: "the row has a capital first letter", version: "5.0.1", os: [freebsd, "FreeBSD"], output: "auth: no user for \"tom@example.org\""}
        text: |
          Locked out after changing my address
          Changed my email on the profile page, where autocorrect got at it, and signed out. Now:

              auth: no user for "tom@example.org"

          In the users table the row has a capital first letter. I do type the capital, but it's gone by the time of the lookup. 5.0.1 on FreeBSD.
  - id: password-trim
    cause: The sign-in form trims spaces from a password, while the change form keeps them.
    area: accounts
    like: email-case
    reports:
      - facts: {key: "passphrase ends with a space", version: "4.4.1", install: "prebuilt binary from the releases page", output: "Wrong email or password"}
        text: |
          Right credentials refused
          "Wrong email or password" ever since I changed the latter. My address is all lower case and hasn't changed. The new passphrase ends with a space, and in the browser's network tab I can see that the login form cuts it off while the change form sent it. 4.4.1, prebuilt binary from the releases page.
  - id: reset-any
    cause: A reset link sets the password of whichever address is typed in the form.
    area: accounts
    security: true
    reports:
      - facts: {key: "it changed MY password, the admin's, and signed him in as me", os: [windows, "Windows 11"], install: "setup.exe"}
        text: |
          Reset form is confusing for older relatives
          My father forgot his password and got the reset mail. The page it opens has an email box, and he thought it wanted the person to ask for help, so he put my address. Well, it changed MY password, the admin's, and signed him in as me. He was very puzzled by all the pictures of my allotment. Could the box get a clearer label? I ran setup.exe on a spare Windows 11 PC last spring.
  - id: last-admin
    cause: The only administrator can remove their own role.
    area: accounts
    reports:
      - facts: {key: "untick Administrator on the only admin", version: "4.3.0", os: [linux, "Gentoo"], install: "from source", output: "403 admin role required"}
        text: |
          Sawed off the branch I was sitting on
          The manual says the last admin can't be demoted. You can, though, untick Administrator on the only admin through the bulk menu of the user list. From then on it's `403 admin role required` for everybody. Fixed mine in sqlite. 4.3.0 from source, Gentoo.
  - id: oidc-subpath
    cause: The single sign-on callback omits the base path.
    area: accounts
    reports:
      - facts: {key: "callback is built without the /photos prefix", version: "5.1.0", install: "Kubernetes with the Helm chart", output: "Invalid parameter: redirect_uri"}
        text: |
          SSO broken under a sub-path
          ```yaml
          image: {tag: "5.1.0"}
          baseUrl: https://example.org/photos
          oidc: {enabled: true}
          ```
          Keycloak 23.0 answers `Invalid parameter: redirect_uri` because the callback is built without the /photos prefix. Was fine in 4.4. Kubernetes with the Helm chart.
requests:
  - facts: {key: "label my daughter once and have it find her in all the rest", area: search, topic: faces}
    text: |
      Show me every picture of Ida
      The one thing I miss from Google. I want to label my daughter once and have it find her in all the rest, from baby to teenager.
  - facts: {key: "sliders for exposure and white balance, and a spot healer", area: previews, topic: retouching}
    text: |
      Quick fixes without going back to darktable
      When a rendition comes out too dark I'd like sliders for exposure and white balance, and a spot healer for dust. Apply them to the generated thumbnails and display copies only, so the original stays safe.
  - facts: {key: "something from the Play Store that sends new shots in the background", area: ingest, topic: phone-app}
    text: |
      Automatic camera roll backup
      My family will never open a web page to upload. Please make something from the Play Store that sends new shots in the background when they're on wifi.
  - facts: {key: "write uploads to a Backblaze or S3 bucket", area: ingest, topic: cloud-storage}
    text: |
      My VPS has a 40 GB disk
      And I have 2 TB of raws. It'd be ideal to write uploads to a Backblaze or S3 bucket and have them live there for good, with just the database local.
  - facts: {key: "pay by card to unlock the full-size file", area: sharing, topic: commerce}
    text: |
      Basket on client links
      I cover amateur marathons. Runners who open my link should be able to pick their shots and pay by card to unlock the full-size file. I'd gladly give the project a cut.
  - facts: {key: "follow a public album from Mastodon", area: sharing, topic: federation}
    text: |
      ActivityPub?
      Friends could follow a public album from Mastodon or Pixelfed and have additions land in their timeline, with likes flowing back.
  - facts: {key: "a person: filter over the names I typed in myself", area: search, near: faces}
    text: |
      Find photos by who is in them
      I have keyworded everybody by hand over twenty years, in the IPTC "Person shown" field. All I want is a person: filter over the names I typed in myself. No detection or AI, please.
  - facts: {key: "six-digit codes as a second step", area: accounts, near: phone-app}
    text: |
      Authenticator app support
      I already have Aegis on my phone for everything else. Could the login page ask for those six-digit codes as a second step?
  - facts: {key: "choose which second of a video becomes its tile", area: previews, near: retouching}
    text: |
      Edit the poster frame
      It's always the first frame, as documented, which for me is usually my feet. Let me choose which second of a video becomes its tile. The clip itself needn't change.
  - facts: {key: "invite a batch of users from a CSV", area: accounts}
    text: |
      Adding 140 club members one by one
      Every autumn we get a new intake. It would spare the secretary an afternoon if she could invite a batch of users from a CSV of names and addresses.
  - facts: {key: "pin a query to the sidebar", area: search}
    text: |
      Remember my queries
      I type `rating:5 -film year:this` every day. Let me pin a query to the sidebar under a name.
pull_requests:
  - facts: {key: "Skips any folder that holds a .nomedia file", area: ingest}
    text: |
      Honour .nomedia while walking
      Skips any folder that holds a .nomedia file, along with all below it. Things that were indexed before the marker appeared are left alone; tell me if you'd rather they were hidden.
  - facts: {key: "generates the thumbnails that are on screen first", area: previews}
    text: |
      Priority lane in the render queue
      With a big backlog, the server now generates the thumbnails that are on screen first. It's a second channel and a select. Race detector is happy.
  - facts: {key: "counts how often each guest link was opened", area: sharing}
    text: |
      Did Grandma look yet?
      This counts how often each guest link was opened and shows the number to its owner. One integer column, no addresses stored.
  - facts: {key: "is:portrait, is:landscape and is:square", area: search}
    text: |
      Shape operators in the query box
      Adds is:portrait, is:landscape and is:square. Square means within 2%. Help popup updated in English and Dutch.
  - facts: {key: "sortable last sign-in column", area: accounts}
    text: |
      Show who still uses the server
      This adds a sortable last sign-in column to the admin's user table. We already had the timestamp.
  - facts: {key: "VAAPI encoding for videos", area: previews}
    text: |
      WIP: use the iGPU
      Opt-in VAAPI encoding for videos, about six times faster on my N100. I only have Intel hardware, so somebody with AMD should try it before this goes in.
