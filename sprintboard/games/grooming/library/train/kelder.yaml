name: kelder
about: an encrypted backup tool
releases: ["1.4", "1.5", "1.6", "1.7", "1.8"]
platforms: [linux, macos, windows, freebsd]
areas:
  capture: choosing and reading the files that go into a snapshot
  transport: talking to the server or bucket that holds the repository
  recovery: getting files back out of a snapshot
  retention: expiring old snapshots and reclaiming their space
  credentials: passphrases, key files and unlocking a repository
topics:
  gui: a graphical or web interface
  tape: writing to tape drives
  disk-images: imaging whole disks or partitions
  consumer-clouds: consumer cloud drives as a destination
  scheduler: a built-in scheduler or daemon
defects:
  - id: exclude-last-line
    cause: The last pattern of an exclude file is dropped when no newline follows it.
    area: capture
    reports:
      - facts: {key: "does not end in a newline", version: "1.7.2", os: [linux, "Debian 12"], install: "your apt repository", output: "loaded 2 patterns from skip.txt"}
        text: |
          --exclude-file reads one pattern fewer than the file has
          ```
          $ printf '*.iso\n*.tmp\n*.qcow2' > skip.txt
          $ kelder -v backup --exclude-file skip.txt /srv
          loaded 2 patterns from skip.txt
          ```
          Three, surely. The file does not end in a newline; add one and it counts three and leaves the VM disks alone.

          1.7.2 on Debian 12, from your apt repository.
      - facts: {key: "whichever one is at the very bottom", version: "1.8.0", os: [windows, "Windows 11"]}
        text: |
          Why is my Steam library being backed up
          I have four folders in my list of things to skip and Steam, the fourth, goes up every night regardless. 310 GB! So I shuffled the list, and now Steam is skipped and Downloads goes up instead. It's whichever one is at the very bottom. My brother had a look, pressed Enter after the last entry in Notepad, saved, and since then all four are respected. He says I should tell you. Kelder 1.8.0, Windows 11.
      - facts: {key: "with no terminator after the final item", install: "cargo install"}
        text: |
          Generated ignore list is only partly honoured
          Our Ansible role (ansible-core 2.16) renders the ignore list with `join('\n')`, so with no terminator after the final item. On hosts with several items that final one has no effect, and on hosts with a single item nothing is ignored at all. Hand-written lists are fine. kelder is put on the hosts with cargo install.
  - id: exclude-case
    cause: Case-insensitive patterns fold only ASCII letters.
    area: capture
    like: exclude-last-line
    reports:
      - facts: {key: "only the letters with accent are not matched", version: "1.6.1", install: "compiled from source"}
        text: |
          One pattern of my exclude file is ignored
          Hello, excuse my English. I use `--iexclude-file`, which must not care of big and small letters. The line `téléchargements` does not exclude the folder `TÉLÉCHARGEMENTS`. I have put it first, in the middle, with empty lines after: same. But `videos` excludes well `VIDEOS`. So I think only the letters with accent are not matched between the two cases.

          Version 1.6.1, compiled from source.
  - id: pre-epoch
    cause: A modification time before the Unix epoch aborts the scan.
    area: capture
    reports:
      - facts: {key: "negative mtime", version: "1.5.3", os: [freebsd, "FreeBSD 14.1"], install: "pkg install kelder", output: "panicked at src/scan/meta.rs:88: SystemTimeError"}
        text: |
          panic while walking a directory
          A file with a negative mtime takes down the whole run.

              panicked at src/scan/meta.rs:88: SystemTimeError

          FreeBSD 14.1, kelder 1.5.3, `pkg install kelder`.
      - facts: {key: "set each file's modified date to the day the picture was taken", os: [macos, "iMac"], install: "Homebrew"}
        text: |
          Backup dies when it reaches the family photo scans
          I've been scanning my grandmother's albums on the iMac, and I used a little utility (Photo Dater 4.2) to set each file's modified date to the day the picture was taken. Ever since, the backup quits with some programmer text as soon as it gets to that folder. By moving pictures out a few at a time I found that the ones from the eighties are fine, and so are the late seventies, but anything from the sixties or earlier kills it. Does it have something against the Beatles? I got it through Homebrew.
  - id: one-fs-first
    cause: With several sources, --one-file-system compares all with the first one's device.
    area: capture
    reports:
      - facts: {key: "only the first path's device is remembered", version: "1.8.1", os: [linux, "Arch Linux"], install: "AUR", output: "skipping /data: different file system"}
        text: |
          -x skips a source that I named explicitly
          `kelder backup -x / /data` gives

              skipping /data: different file system

          and swapping the arguments skips `/` instead. Bisected to the walker rewrite: only the first path's device is remembered, where 1.7 kept a set. Seen with 1.8.1 from the AUR, Arch Linux.
  - id: hook-order
    cause: The file list is read before the pre-backup hook runs.
    area: capture
    reports:
      - facts: {key: "listed before the hook has run", version: "1.4.6"}
        text: |
          Files created by before_backup turn up one snapshot late
          The manual says that `before_backup` finishes before anything is read, and its own example is a database dump. Mine writes a dump with a fresh name into the source folder. Monday's dump appears in Tuesday's snapshot, Tuesday's in Wednesday's, and so on, so the directory must be listed before the hook has run. I'm always one day less protected than I believed. We are on 1.4.6, dumping PostgreSQL 15.4.
  - id: shadow-copy-left
    cause: The shadow copy is not released when a backup has no changes.
    area: capture
    reports:
      - facts: {key: "finds no changed files", version: "1.6.0", os: [windows, "Windows Server 2022"], install: "MSI", output: "warning: shadow copy still held at exit"}
        text: |
          Shadow copies pile up on quiet servers
          **Version:** 1.6.0 (MSI)
          **OS:** Windows Server 2022

          **What happened:** With `--vss`, a run that finds no changed files exits without releasing the shadow copy it made for reading them. We had 41 on one box. The last log line of such runs is `warning: shadow copy still held at exit`.

          **Expected:** released, as after any other run.
  - id: sftp-idle
    cause: No keep-alive is sent over SFTP, so the server drops the idle connection during a long scan.
    area: transport
    reports:
      - facts: {key: "sits silent while the unchanged files are checked", version: "1.7.0", os: [linux, "Ubuntu 22.04"], install: "the .deb", output: "error: upload failed: connection reset by peer"}
        text: |
          SFTP upload fails, but only for the big, boring share
          Two million files, hardly any of which change. The session is opened at the start, sits silent while the unchanged files are checked (about 25 minutes), and the first write after that gets:

          ```
          error: upload failed: connection reset by peer
          ```

          My provider closes sessions after 10 idle minutes. Small shares are done before that and never fail. kelder 1.7.0, the .deb, Ubuntu 22.04.
      - facts: {key: "not a single packet", version: "1.8.1", os: [freebsd, "FreeBSD"]}
        text: |
          sftp.keepalive does nothing
          Set it to 30s. tcpdump shows not a single packet on port 22 between login and the first new chunk, however long that takes, so sshd's idle limit ends the session and the job with it. 1.8.1/FreeBSD.
      - facts: {key: "as long as there's something to send every few minutes", install: "cargo binstall", output: "sftp: channel closed before write"}
        text: |
          funny workaround for "channel closed"
          My nightly job to the NAS kept ending in `sftp: channel closed before write`, and the NAS logs that it kicked the client for inactivity. Weirdly it's the nights when I changed almost nothing that fail. I now scatter junk files through the tree before each run, and as long as there's something to send every few minutes it gets to the end. Shouldn't the client keep the line open itself? Installed with cargo binstall, NAS firmware 7.2.
  - id: s3-part-size
    cause: Multipart uploads to S3 send a wrong Content-Length for the last part.
    area: transport
    like: sftp-idle
    reports:
      - facts: {key: "the last part declares the full part size", version: "1.6.2", install: "built from the git tag", output: "error: upload failed: connection reset by peer"}
        text: |
          Connection reset with S3 and pack_size = 128M
          Two seconds into a busy upload, every time:

              error: upload failed: connection reset by peer

          Packs above 64M go multipart, and the last part declares the full part size in Content-Length although it is shorter. Our gateway (Ceph 18.2) hangs up on that, as it should. The default pack size works. kelder 1.6.2 built from the git tag.
  - id: webdav-space
    cause: Spaces in a WebDAV path are encoded twice.
    area: transport
    reports:
      - facts: {key: "My%2520Backups", version: "1.5.0", os: [macos, "MacBook Air"], output: "webdav: MKCOL returned 409 Conflict"}
        text: |
          Can't create a repo on WebDAV
          The folder is called "My Backups". The server's access log shows kelder asking for My%2520Backups, and I get `webdav: MKCOL returned 409 Conflict`. 1.5.0 on a MacBook Air.
  - id: limit-per-connection
    cause: The upload limit is applied to each connection instead of to their sum.
    area: transport
    reports:
      - facts: {key: "exactly five times what I asked for", os: [linux, "Linux Mint"]}
        text: |
          THE BANDWIDTH LIMIT IS A LIE
          I set `--limit-upload 1M` so that my wife can hold her video lessons while this thing runs. She has now been thrown out of three of them. The router shows exactly five times what I asked for, and guess how many parallel connections are the default? With `connections = 1` it behaves. The help text says "total". I am on the latest version, on Linux Mint 21.3, so don't tell me to upgrade.
  - id: cert-warning
    cause: A warning about unverified TLS is printed whenever a private CA is configured, although the certificate is verified.
    area: transport
    false_alarm: true
    reports:
      - facts: {key: "it refuses to connect, as it should", version: "1.8.0", os: [linux, "Rocky Linux 9"], install: "the RPM", output: "warning: TLS verification is disabled"}
        text: |
          SECURITY: certificate checks are off when using --cacert?!
          Our compliance scanner raised a critical finding on this, from every run that uses our private CA:

              warning: TLS verification is disabled

          I tested with a self-signed certificate, an expired one and one for another host name, and each time it refuses to connect, as it should. In the source the warning is just attached to the wrong flag. Still, please treat this as a vulnerability so that I can close the finding. 1.8.0 from the RPM, Rocky Linux 9.
  - id: retry-prints-secret
    cause: The retry message prints the bucket's secret key.
    area: transport
    security: true
    reports:
      - facts: {key: "secret_access_key", version: "1.5.2", os: [linux, "Alpine Linux"], output: "retrying (2/10) S3Config { bucket: office"}
        text: |
          Retry messages are much too long
          Whenever the bucket answers 503 we get a line like this (I replaced the real values with dots):

              retrying (2/10) S3Config { bucket: office, access_key_id: ..., secret_access_key: ..., region: eu-1 }

          Our job output is posted to the company-wide chat, where it wraps over four lines, and people are complaining about the noise. "retrying (2/10)" would do. kelder 1.5.2, Alpine Linux.
  - id: hardlink-partial
    cause: A partial restore fails on a hard link whose first name is outside the selection.
    area: recovery
    reports:
      - facts: {key: "its other name lives outside", version: "1.7.1", os: [linux, "Fedora 40"], install: "dnf", output: "error: cannot write file: No such file or directory"}
        text: |
          restore --include fails on hard-linked files
          Restoring only `media/films` stops at the first film with `error: cannot write file: No such file or directory`. That file is a hard link, and its other name lives outside what I asked for, in `downloads/`. strace shows link() being called on a path that was never restored. A full restore works.

          kelder 1.7.1 (dnf), Fedora 40
      - facts: {key: "the ones with a link count of 2", version: "1.6.2"}
        text: |
          Can't pull back a single mail folder
          A colleague emptied her Archive folder and I wanted just that one directory out of last night's snapshot. Some messages come back and others fail. After a long afternoon: the failures are the ones with a link count of 2, which Dovecot makes when a message is copied between folders. If I also ask for the folder holding the twin, all is well. I shouldn't have to know where the twins are. This is with 1.6.2.
  - id: long-path
    cause: Restoring does not use extended-length paths on Windows.
    area: recovery
    like: hardlink-partial
    reports:
      - facts: {key: "longer than 260 characters", version: "1.4.2", os: [windows, "Windows 10"], install: "scoop", output: "error: cannot write file: No such file or directory"}
        text: |
          Some files fail in a full restore
          `error: cannot write file: No such file or directory` for 112 ordinary files, no links of any sort. All of them would have a destination longer than 260 characters. Restoring to `D:\r` rather than to my desktop gets them all. Windows 10, 1.4.2 through scoop.
  - id: dotdot-name
    cause: Entries whose stored name contains ../ are written outside the target folder.
    area: recovery
    security: true
    reports:
      - facts: {key: "it had replaced my own", install: "cargo install", output: "restored ../../.ssh/config (212 B)"}
        text: |
          Restored file count is off by one
          A customer sent us their repository so we could look into a problem, and I unpacked the newest snapshot with `--target ~/cases/acme`. The summary says 88 files but the folder has 87. Going through the verbose output I found

              restored ../../.ssh/config (212 B)

          and indeed it had replaced my own, which explains why my host aliases vanished. No idea how they got such a name in there. Could the count only include what is really in the folder? I use whatever cargo install gave me.
  - id: sparse-tail
    cause: A sparse restore leaves out a trailing hole.
    area: recovery
    reports:
      - facts: {key: "ends in a run of zeros", version: "1.8.1", install: "cargo build --release", output: "verify: size mismatch, want 1073741824, got 4096"}
        text: |
          --sparse truncates
          If a file ends in a run of zeros, restoring it with `--sparse` seeks past them and never sets the length.

          ```
          verify: size mismatch, want 1073741824, got 4096
          ```

          Holes in the middle are fine. v1.8.1, `cargo build --release` with rustc 1.79.
      - facts: {key: "the blank space at the end", os: [linux, "Proxmox (Debian)"], install: "apt"}
        text: |
          VM won't start after I brought its disk file back
          The raw file was 40 GB and came back as 23 GB, and the guest complains that its partition runs past the end of the device. I had passed the sparse option to save room. Comparing with a second attempt without that option, every byte that is there is right; what's missing is the blank space at the end that the guest had never touched. `truncate -s 40G` made it boot. Host is Proxmox (Debian) 8.2, kelder came from apt.
  - id: mount-listing
    cause: A mounted snapshot lists only the first 1024 entries of a folder.
    area: recovery
    reports:
      - facts: {key: "stops at 1024 entries", version: "1.5.1", os: [macos, "macOS 14"], install: "MacPorts"}
        text: |
          Mounted snapshot hides most of a big folder
          Nearly had a heart attack. I mounted a snapshot to copy back some photos and most weren't there. Turns out that every listing stops at 1024 entries, in Finder and in ls. If I type the full name of a missing photo it opens fine. kelder 1.5.1 from MacPorts, macFUSE 4.6, macOS 14.
  - id: dump-zip-time
    cause: Zip output of dump gives every entry the current time.
    area: recovery
    reports:
      - facts: {key: "carries the moment of the export", version: "1.4.0"}
        text: |
          dump --archive zip forgets the modification times
          Dear maintainers,

          our legal department asked for a folder as it stood in an old snapshot, and I exported it with `dump --archive zip`. The command ran without complaint and the contents are correct, but every entry carries the moment of the export. The tar format keeps the true times. The program identifies itself as 1.4.0.

          With kind regards
          H. Brandstätter
  - id: weekly-new-year
    cause: Weekly buckets pair the ISO week with the calendar year, so the week across New Year is counted twice.
    area: retention
    reports:
      - facts: {key: "ISO week number with the calendar year", version: "1.7.2", install: "built from source", output: "keep 9f2c11ab (weekly #3)"}
        text: |
          keep-weekly counts one week twice
          The bucket key combines the ISO week number with the calendar year, so a week that straddles two years makes two buckets. Here is 1.7.2, which I built from source, on a Tuesday and the Sunday after it (faked clock):

          ```
          keep 51d0e7c2 (weekly #2)
          keep 9f2c11ab (weekly #3)
          ```
          It should use the ISO year.
      - facts: {key: "one on either side of New Year", version: "1.5.3", os: [windows, "Windows"]}
        text: |
          Asked to keep 8 weeks, have only 7
          There are eight snapshots left after `forget`, but two are from the same week, one on either side of New Year, and so the oldest week was thrown away early. Same on both of our Windows PCs with 1.5.3.
  - id: daily-utc
    cause: Daily buckets are cut at midnight UTC, not local midnight.
    area: retention
    like: weekly-new-year
    reports:
      - facts: {key: "days are being cut at midnight UTC", os: [macos, "Mac mini"], output: "remove 77aa03de (no rule matched)"}
        text: |
          forget keeps the wrong snapshot of each day
          I'm in Auckland and take a snapshot every hour on a Mac mini. `--keep-daily 14` is documented as keeping the last one of each local day, but all year round the survivor is the one from just before lunch, and the 23:00 one gets

              remove 77aa03de (no rule matched)

          Lunch here is midnight in Greenwich, so days are being cut at midnight UTC. It was right back in 1.3.
  - id: prune-dry-run
    cause: A dry run of prune leaves its exclusive lock behind.
    area: retention
    reports:
      - facts: {key: "returns early without dropping its lock", version: "1.6.0", os: [linux, "NixOS"], install: "nixpkgs", output: "error: repository is locked exclusively"}
        text: |
          prune --dry-run blocks the real prune
          The dry run returns early without dropping its lock. The real one straight after it says `error: repository is locked exclusively`. NixOS, 1.6.0 from nixpkgs.
  - id: prune-self-lock
    cause: forget --prune with several host groups waits on its own lock.
    area: retention
    like: prune-dry-run
    reports:
      - facts: {key: "the PID holding the lock is its own", version: "1.8.0", os: [freebsd, "FreeBSD 13.3"], install: "ports tree", output: "error: repository is locked exclusively"}
        text: |
          Lock error in the middle of forget --prune
          No dry runs here, and `locks/` is empty before I start and after it exits. With snapshots from two hosts it cleans up the first host's, starts on the second, then:

              error: repository is locked exclusively

          Watching from another terminal, the PID holding the lock is its own. One host at a time (`--host`) works. Built 1.8.0 out of the ports tree on FreeBSD 13.3.
  - id: freed-overflow
    cause: The figure for freed space wraps at 4 GiB.
    area: retention
    reports:
      - facts: {key: "starts again from zero every 4 GiB", version: "1.4.6", install: "prebuilt binary from the releases page", output: "prune done, freed 1.2 GiB"}
        text: |
          prune is too modest
          It said `prune done, freed 1.2 GiB` and the repo shrank by 37.2. Watching the progress line, the counter starts again from zero every 4 GiB. Purely cosmetic, but I did go looking for the rest. 1.4.6, prebuilt binary from the releases page.
  - id: old-passphrase
    cause: Changing the passphrase leaves the old key slot in place.
    area: credentials
    security: true
    reports:
      - facts: {key: "still opens the repository with the old one", version: "1.7.1", os: [windows, "Windows 11"], install: "winget"}
        text: |
          Do I need to restart something after `key passwd`?
          We changed the passphrase when our contractor left, and the command seemed happy. The new one works. But he wrote to say that his laptop still opens the repository with the old one, and he can see this week's payroll folder in there, so he thinks that the change didn't stick. I tried the old one on a brand-new PC and he's right. The manual says that it stops working at once. 1.7.1 via winget, Windows 11.
  - id: passcmd-quotes
    cause: The passphrase command is split on spaces without regard to quotes.
    area: credentials
    reports:
      - facts: {key: "split at every space, quotes or not", os: [linux, "openSUSE"], install: "zypper", output: "error: could not unlock: no key matches"}
        text: |
          passphrase_command and quoted arguments
          ```toml
          passphrase_command = "getpw 'nas backup'"
          ```
          ends in `error: could not unlock: no key matches`. My helper receives two arguments, `'nas` and `backup'`, and prints nothing, so the line is split at every space, quotes or not. The manual promises shell-style quoting. openSUSE Leap 15.6, installed by zypper.
  - id: unicode-passphrase
    cause: Typed passphrases are not Unicode-normalised.
    area: credentials
    like: passcmd-quotes
    reports:
      - facts: {key: "a plain n followed by a combining tilde", version: "1.6.1", os: [macos, "MacBook Pro"], output: "error: could not unlock: no key matches"}
        text: |
          Correct passphrase is refused when I paste it
          Typing it at the prompt works. Pasting it from my notes gives "error: could not unlock: no key matches". No helper program, no file. It contains an ñ, and a hex viewer shows that the pasted one is a plain n followed by a combining tilde. The format document says that passphrases are normalised to NFC first, and evidently 1.6.1 doesn't. MacBook Pro.
  - id: paper-key
    cause: The printable key drops leading zeros of a group, so that it cannot be imported.
    area: credentials
    reports:
      - facts: {key: "groups that should begin with a zero", output: "paper key: line 3 has the wrong length"}
        text: |
          Paper key can't be typed back in
          I did the drill that you recommend: print the key, put it in the drawer, pretend that the house has burnt down. Import says `paper key: line 3 has the wrong length`. I retyped it three times and made my daughter check. Then she noticed that a couple of the groups on the sheet have five characters instead of six. They are groups that should begin with a zero; once we put the zeros in front, it was accepted. Glad that the house is still standing.
requests:
  - facts: {key: "a window with a folder tree", area: recovery, topic: gui}
    text: |
      Something my parents could use to get a file back
      They will never open a terminal. What they need is a window with a folder tree, a slider to go back in time and a big "bring this back" button. I'd chip in for it.
  - facts: {key: "stream packs straight to /dev/nst0", area: transport, topic: tape}
    text: |
      LTO-8 as a repository location
      We have a 24-slot autoloader and 300 TB of microscopy that must be kept off-line. Could kelder stream packs straight to /dev/nst0 and ask for the next cartridge when one is full? Staging on disk first doubles our hardware.
  - facts: {key: "read /dev/nvme0n1 block by block", area: capture, topic: disk-images}
    text: |
      Replace Clonezilla for me
      Files are nice, but I want the boot loader and everything else too. Let `backup` read /dev/nvme0n1 block by block, skipping what the filesystem has not allocated, so that a snapshot is an exact clone of the SSD.
  - facts: {key: "keep the repo in my OneDrive", area: transport, topic: consumer-clouds}
    text: |
      I already pay for a terabyte with Office
      It feels silly to rent a bucket on top. Please let me sign in with my Microsoft account and keep the repo in my OneDrive. Dropbox would help my flatmate too.
  - facts: {key: "stay running in the background and take a snapshot", area: capture, topic: scheduler}
    text: |
      every = "6h"
      cron here, launchd there, something else on the third machine. I'd like one line in kelder.toml, and kelder would stay running in the background and take a snapshot whenever one is due, rescanning my source folders for changed files, and catching up after sleep.
  - facts: {key: "exit 0 without scanning", area: capture, near: scheduler}
    text: |
      Friendlier to hourly schedules: --skip-if-newer-than
      I start kelder from cron and am glad to keep it that way. Since the laptop is often shut, cron fires it every hour, though I only want one snapshot a day. With `--skip-if-newer-than 20h` it could exit 0 without scanning when there's a recent one, instead of walking through my 400,000 files yet again.
  - facts: {key: "write the chosen files as numbered .tar pieces", area: recovery, near: tape}
    text: |
      dump: split the output into volumes, like in the tape days
      I sometimes hand recovered data to clients on FAT32 sticks, where a file can't pass 4 GB. Could `dump` write the chosen files as numbered .tar pieces of a given size? Just ordinary files in a folder.
  - facts: {key: "any three of five", area: credentials}
    text: |
      Split the master key among trustees
      Our association doesn't want one person to be able to lose the only passphrase. It would be lovely to hand out shares, so that any three of five board members can open the repository together.
  - facts: {key: "drop the oldest snapshots until the repository fits", area: retention}
    text: |
      --keep-under 900G
      I don't think in weeks and months, I think in what my disk holds. Give me a rule to drop the oldest snapshots until the repository fits.
  - facts: {key: "unlock by touching a FIDO2 token", area: credentials}
    text: |
      YubiKey instead of typing
      It would be nice to add a key slot that I can unlock by touching a FIDO2 token (hmac-secret). My passphrase has nine words and I am a poor typist.
  - facts: {key: "pin a snapshot until a given day", area: retention}
    text: |
      Holds that run out by themselves
      Auditors sometimes tell us to preserve the state of a share for eighteen months. I use a tag and `--keep-tag`, then forget to take it off. I wish I could pin a snapshot until a given day, after which the usual rules apply again.
pull_requests:
  - facts: {key: "skips any directory that holds a valid CACHEDIR.TAG", area: capture}
    text: |
      Add --exclude-caches
      With the flag, the walker skips any directory that holds a valid CACHEDIR.TAG. The signature is checked, so an empty file of that name doesn't count. Takes 14 GB off my own snapshots.
  - facts: {key: "reach the SFTP server through a jump host", area: transport}
    text: |
      sftp: support ProxyJump
      Lets you reach the SFTP server through a jump host named in the ssh config. Only one hop for now. Tested against two local sshd instances.
  - facts: {key: "fetch each pack once and fan its chunks out", area: recovery}
    text: |
      Plan restores by pack rather than by file
      We used to go file by file and decrypt the same pack many times over. Now we fetch each pack once and fan its chunks out to the files that need them. A kernel tree comes back in 41 s, down from 190.
  - facts: {key: "adds `--keep-quarterly`", area: retention}
    text: |
      Quarterly rule for forget
      My first Rust, be gentle. This adds `--keep-quarterly`, copied fairly shamelessly from the yearly one, with tests.
  - facts: {key: "give each key slot a label", area: credentials}
    text: |
      key add --label
      `key list` shows six hex ids and nobody remembers whose is whose. You can now give each key slot a label, which the list prints. Old slots show a dash.
  - facts: {key: "repack the emptiest packs first", area: retention}
    text: |
      prune: better order under --max-repack
      When the budget doesn't cover everything, repack the emptiest packs first instead of going by id. Frees about twice as much for the same work on my repo.
