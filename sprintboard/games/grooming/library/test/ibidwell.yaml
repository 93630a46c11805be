name: Ibidwell
about: a reference manager
releases: ["7.3", "7.4", "8.0", "8.1", "8.2"]
platforms: [linux, macos, windows]
areas:
  importing: bringing records in from files, identifiers and web pages
  citing: formatting citations and bibliographies, and putting them into documents
  reader: the built-in PDF viewer, with its highlights and notes
  catalogue: browsing, searching, tagging and merging the records in a library
  sync: keeping a library the same across computers and shared groups
topics:
  paywalls: getting around publishers' paywalls
  assistant: summaries or answers from generative AI
  mobile: apps for phones and tablets
  metrics: citation counts and impact rankings
  manuscripts: an editor for writing papers
  plagiarism: plagiarism detection
defects:
  - id: bibtex-braced-author
    cause: The BibTeX reader splits authors at "and" even inside braces.
    area: importing
    reports:
      - facts: {key: "splits on `and` regardless of brace depth", version: "8.1.0", os: [linux, "Fedora 40"], install: "Flathub", output: "Warning: unbalanced braces in name"}
        text: |
          .bib name lists: braces don't protect the separator
          `author = {{Barnes and Noble}}` is one name, and has been since 1985. The parser splits on `and` regardless of brace depth, then complains about its own handiwork:

              Warning: unbalanced braces in name

          8.1.0, Flathub, Fedora 40.
      - facts: {key: "a Dr Food and a Dr Drug Administration", version: "7.4.2", os: [macos, "MacBook Pro"]}
        text: |
          Who is Dr Food?
          My co-author sent me her LaTeX references file and I dragged it in. I now own 34 papers by two researchers, a Dr Food and a Dr Drug Administration. In her file the agency's name is all wrapped up in a double set of curly brackets, which she says is the proper way, and the World Health Organization, wrapped just the same, came through in one piece. Ibidwell 7.4.2 on a MacBook Pro.
      - facts: {key: "Every ministry with a conjunction in its name", install: "built from source", output: "Warning: 48 names have a stray brace"}
        text: |
          Government reports gain an extra author on migration
          We are moving the policy unit's holdings over from JabRef 5.13, as BibTeX. There are 212 reports, each with exactly one corporate author, properly protected, yet we end up with 260 creators and the message "Warning: 48 names have a stray brace". Every ministry with a conjunction in its name has been divided at that word into two bodies. Health and Social Care may deserve it, but that's not for us to say. Our copy was built from source by the university's IT service.
  - id: ris-suffix
    cause: The RIS reader takes a name's suffix for a second author.
    area: importing
    like: bibtex-braced-author
    reports:
      - facts: {key: "the part after the second comma", version: "8.2.1", os: [windows, "Windows 11"], install: "winget"}
        text: |
          One author turns into two
          The RIS that our library's database hands out writes Martin Luther King the proper way: surname, given names and Jr., with commas between. Without any complaint I get King, and a colleague of his whose whole name is Junior. The format says that the part after the second comma is a suffix. I appear to have a very prolific Mr The Third as well. 8.2.1, winget, Windows 11.
  - id: doi-parenthesis
    cause: A pasted DOI is cut at its first opening parenthesis.
    area: importing
    reports:
      - facts: {key: "stops at the first (", version: "8.0.3", install: "built from source", output: "No record found for this identifier"}
        text: |
          DOI pattern is too strict
          The regex behind Add by Identifier stops at the first ( so `10.5555/S0140-6736(05)67394-1` is looked up as `10.5555/S0140-6736`, and the answer is "No record found for this identifier". Parentheses are legal in a suffix. 8.0.3 built from source.
      - facts: {key: "the ones with the year in round brackets", os: [windows, "Windows 10"], output: "GET /works/10.5555/0002-9149 404"}
        text: |
          Can't add older cardiology papers
          Registrar here, doing a review between night shifts, so briefly. I paste the doi and about a third won't come in, though they all open in a browser. Sorted the failures into a pile and they're the ones with the year in round brackets halfway along. The details button shows GET /works/10.5555/0002-9149 404, and that's only the front half of what I pasted. Hospital PC, Windows 10.
  - id: isbn-x
    cause: An ISBN whose check digit is X loses it before the lookup.
    area: importing
    like: doi-parenthesis
    reports:
      - facts: {key: "ends in X", version: "7.3.1", os: [linux, "Linux Mint"], install: "the .deb", output: "No record found for this identifier"}
        text: |
          Add by Identifier fails for perfectly good numbers
          I am working along my shelves, typing from the backs of the books. Roughly one in eleven gives "No record found for this identifier", and in each case the ten-digit ISBN ends in X. The box visibly drops that letter as I press Enter. The thirteen-digit number of the same book succeeds. 7.3.1, the .deb, Linux Mint.
  - id: import-attaches-local
    cause: An imported file can name any local file as an attachment, which is copied in without asking.
    area: importing
    security: true
    reports:
      - facts: {key: "my own SSH private key", version: "8.2.0", os: [macos, "macOS 15"], install: "Homebrew"}
        text: |
          Attachment with a blank icon after opening a reading list
          Somebody I don't know in our open group posted a .ris and asked us all to drag it into the group's folder. It showed as twelve articles, no questions asked. One has an attachment called "Supplement" with a blank icon, and when I opened it in a text editor it was my own SSH private key. The .ris has an L1 line pointing at ~/.ssh/id_ed25519, so I suppose it got copied in from my disk, and it has the green uploaded tick now. Could files of unknown type get a generic icon? The blank looks broken. 8.2.0, Homebrew, macOS 15.
  - id: year-suffix
    cause: Letters that tell apart one author's works of one year are left out of in-text citations.
    area: citing
    reports:
      - facts: {key: "year-suffix is rendered in the bibliography only", version: "8.0.1", os: [linux, "Ubuntu 24.04"], install: "snap", output: "FAIL disambiguate_YearSuffixTwoPairs"}
        text: |
          CSL: implicit year-suffix is missing from cites
          With disambiguate-add-year-suffix="true", the year-suffix is rendered in the bibliography only. Running the processor fixtures against the bundled engine:

              FAIL disambiguate_YearSuffixTwoPairs

          8.0.1 snap, Ubuntu 24.04.
      - facts: {key: "WHICH Haddad 2019", version: "8.1.2"}
        text: |
          supervisor's comment, 23 times
          "WHICH Haddad 2019?" The woman published three things that year. At the back of my thesis they nicely get an a, a b and a c, but in the chapters every one of them is just her name and the bare year. I typed the letters in by hand and Refresh took them all out again. It's APA. I submit on the 14th. I have 8.1.2 and have not slept.
      - facts: {key: "It is the running text that lacks them", os: [windows, "Windows"], install: "the MSI"}
        text: |
          Looks as if I cite the same paper twice in one bracket
          The copy editor at the journal struck out what she took for a repeat, since the same name and year stood there twice. Oyelaran had a busy 2021. They are two articles, and the reference list does give them their little letters. It is the running text that lacks them. Chicago author-date, Word on Windows, plug-in and program both from the MSI.
  - id: same-surname
    cause: Initials are not added to tell apart different authors who share a surname.
    area: citing
    like: year-suffix
    reports:
      - facts: {key: "two different people", version: "8.2.1", install: "conda", output: "csl: 2 cites are still ambiguous"}
        text: |
          Identical in-text citations for different works
          I get "(Wang, 2020; Wang, 2020)", and each refresh logs `csl: 2 cites are still ambiguous`. These are two different people, Lei and Xiu, so there should be no a and b, and rightly the list has none. APA wants their initials here, L. Wang and X. Wang, and the style file has the given-name rule switched on. Initials are never added, not even when the years differ. 8.2.1, installed with conda.
  - id: ibid-across-notes
    cause: Ibid. is used after a footnote that cites several works.
    area: citing
    reports:
      - facts: {key: "previous note cites several works", version: "7.4.0", os: [macos, "iMac"]}
        text: |
          A misuse of ibid., of all things
          Given the name of your program I had hoped for better. When the previous note cites several works, the abbreviation is ambiguous and every manual forbids it; a short title is required. My note 17 cites Gibbon, Syme and Brown. My note 18, to Brown, is nevertheless given that abbreviation and a page number, and nothing more. The reader is left to guess. I use 7.4.0 on the faculty's iMac.
  - id: tracked-changes-refresh
    cause: Refreshing a document counts citations inside tracked deletions.
    area: citing
    reports:
      - facts: {key: "struck out with Track Changes", os: [windows, "Win11"], install: "Microsoft Store"}
        text: |
          Numbers skip from [6] to [9]
          Revising for reviewer 2. A paragraph that I've struck out with Track Changes held references 7 and 8, and after Refresh they still take up their numbers and stay in the list at the end. Your help page says that deleted text is skipped. Accepting the change sorts it out, but the journal wants the marked-up copy. Win11, Ibidwell from the Microsoft Store, Word 16.0.
  - id: highlight-rotated
    cause: Highlights are placed without regard to a page's rotation.
    area: reader
    reports:
      - facts: {key: "/Rotate 90", version: "7.4.1", os: [linux, "Debian"], install: "tarball", output: "annot rect outside page box, clamped"}
        text: |
          Annotation quads are computed in unrotated space
          On any page with /Rotate 90, the selection is right but the stored rectangle has x and y exchanged. Near an edge, stderr gets `annot rect outside page box, clamped`. Debian, 7.4.1 tarball.
      - facts: {key: "the sideways pages with the big tables", version: "8.1.1"}
        text: |
          Yellow stripe goes down when I drag across
          Most of an article marks up fine. Then I get to the sideways pages with the big tables, the ones the publisher has turned to landscape so that you needn't tilt your head. I drag along one row, let go, and get a vertical bar somewhere else on the page, like a crossword. The words quoted in the sidebar are the right ones. I'm extracting data from 80 trials and the tables are the only part I want. v8.1.1
  - id: highlight-cropbox
    cause: Highlights are offset on pages whose crop box does not start at the origin.
    area: reader
    like: highlight-rotated
    reports:
      - facts: {key: "shifted by exactly the margin that was trimmed", os: [macos, "macOS Sonoma"], install: "the .dmg", output: "annot rect outside page box, clamped"}
        text: |
          Highlights land in the wrong place in some PDFs
          Ordinary upright pages. The mark has the right shape and direction, but is two lines too low and a bit to the left. It's only in scans that I've cropped in Preview, and it is shifted by exactly the margin that was trimmed; the uncropped originals are fine. On the bottom line of a page I get "annot rect outside page box, clamped" in the log. macOS Sonoma, from the .dmg.
  - id: copy-ligatures
    cause: Text copied from a PDF loses its ligatures.
    area: reader
    reports:
      - facts: {key: "fi, fl and ff", version: "7.3.0", output: "text layer: no mapping for glyph f_i, using space"}
        text: |
          copied quotes have holes in them
          select a sentence in the viewer, copy, paste anywhere:

          > a signi cant e ect on in ation

          it's always fi, fl and ff, the letters that are printed joined up. other viewers copy the same sentence properly. the log is full of `text layer: no mapping for glyph f_i, using space`. nearly published "the rst de cit". 7.3.0
  - id: note-lost-on-close
    cause: A note that is still being edited is not saved when its tab is closed.
    area: reader
    reports:
      - facts: {key: "close the tab while the cursor is still in the note", version: "8.2.0", os: [windows, "Windows 11"], install: "Chocolatey"}
        text: |
          Sticky note comes back empty
          **Steps**
          Open a PDF, add a note in the margin, and type the best idea you have had all year. Now close the tab while the cursor is still in the note.

          **Expected**
          The idea.

          **Actual**
          An empty yellow square. If I click on the page before closing, it's kept.

          **Setup**
          8.2.0 / Chocolatey / Windows 11, offline, no account
  - id: pdf-launch
    cause: The viewer carries out a PDF's launch action on opening, without asking.
    area: reader
    security: true
    reports:
      - facts: {key: "starts whatever program the PDF names", os: [windows, "Windows 10"], output: "action: Launch powershell -w hidden"}
        text: |
          Viewer loses keyboard focus on one particular preprint
          When I open a paper that was emailed to me, Page Down does nothing until I click on the text. A blue window blinks up for an instant and takes the focus with it. The debug pane says

              action: Launch powershell -w hidden

          and then a long web address. I made a test file of my own, and the viewer starts whatever program the PDF names as soon as it is opened, with no prompt. Please give the focus back to the page afterwards. Windows 10.
  - id: search-diacritics
    cause: Search does not normalise Unicode, so composed and decomposed letters do not match.
    area: catalogue
    reports:
      - facts: {key: "NFD", version: "8.0.2", os: [macos, "macOS 14"], install: "brew", output: "No items match your search"}
        text: |
          Quick search compares code points without normalising
          A title stored as NFD (o + U+0308) isn't found by a query typed as NFC (U+00F6), and vice versa. The message is "No items match your search". Both sides want normalising. 8.0.2 via brew, macOS 14.
      - facts: {key: "Backspace takes off only the accent first", version: "7.3.2", install: "AppImage", os: [linux, "Linux"]}
        text: |
          I can see Dvořák but the program cannot
          He is on the screen in eleven rows. I type his name in the box, correctly, I am Czech, and it finds four. If I copy the name out of one of the other seven and paste it, it finds those seven and not the four! They look completely the same. One curious thing: when I edit one of the seven, Backspace takes off only the accent first and then the letter, while in the four it takes both at once. 7.3.2 AppImage on Linux.
  - id: search-editors
    cause: Search does not look at editors or translators.
    area: catalogue
    like: search-diacritics
    reports:
      - facts: {key: "listed as editor or translator", version: "8.1.2", output: "No items match your search"}
        text: |
          Searching for Müller misses books that are right there
          First I blamed the umlaut, but it's the same for plain old Smith. What the missing ones have in common is that the person is listed as editor or translator. Change the role to author and the book is found at once; change it back, and I get the message "No items match your search". The box is labelled "Title, creator, year", and editors are creators everywhere else in the program. 8.1.2.
  - id: merge-collections
    cause: Merging duplicates keeps only the surviving record's collections.
    area: catalogue
    reports:
      - facts: {key: "only the master's collections", version: "7.4.2", os: [windows, "Windows 10"], install: "the installer", output: "merge: moved 2 notes, 5 tags, 0 memberships"}
        text: |
          Merge should take the union of collections
          A is in X, its twin B is in Y. After merging, the result has only the master's collections. Notes and tags do carry over: `merge: moved 2 notes, 5 tags, 0 memberships`. 7.4.2 from the installer, Windows 10.
      - facts: {key: "after I spent Sunday clearing out the doubles", install: "conda-forge"}
        text: |
          My chapter folders have shrunk
          "Chapter 3" had 88 things in it, and after I spent Sunday clearing out the doubles with the button provided, it has 61. Nothing's really gone. Each of the 27 is still in the library, once, and is still filed under whichever other chapter the copy I chose to keep was in. But it was the filing that took me two years. This is what I get for tidying. I have it from conda-forge, if that is relevant.
  - id: sort-year-text
    cause: The year column is sorted as text.
    area: catalogue
    reports:
      - facts: {key: "three-digit years come after 2024", os: [linux, "openSUSE Linux"]}
        text: |
          Bede is not my most recent source
          Click the Year heading and he is sorted below Domesday Book and last year's monographs. That is, three-digit years come after 2024. I appreciate that medievalists are a small market, but we are very loyal and we do notice chronology. Typing 0731 gets it into the right place, and then of course it's printed that way. The laptop runs openSUSE Linux.
  - id: deleted-return
    cause: Deletions made offline are not sent, so the records come back from the server.
    area: sync
    reports:
      - facts: {key: "deletions made while offline never enter the outbox", version: "8.1.0", os: [linux, "Arch Linux"], install: "AUR", output: "pull: 6 remote items not present locally, restoring"}
        text: |
          No tombstone is written without a connection
          Edits get queued, but deletions made while offline never enter the outbox. On reconnecting:

          ```
          pull: 6 remote items not present locally, restoring
          ```
          8.1.0, AUR, Arch Linux.
      - facts: {key: "on the plane", version: "8.0.3", os: [macos, "MacBook Air"]}
        text: |
          Zombie papers
          I weeded out about two hundred things on the plane to Lisbon and emptied the bin. Felt wonderful. Joined the hotel wifi, the little arrows spun, and there they all were again. The typos I'd corrected on the same flight did make it to my office machine. Whatever I throw away at my desk stays thrown away. 8.0.3, MacBook Air.
  - id: tag-rename-return
    cause: Renaming a tag is sent as an addition, so other computers keep the old name too.
    area: sync
    like: deleted-return
    reports:
      - facts: {key: "a rename is uploaded as an add with no remove", version: "8.2.1", install: "compiled from the release tag", output: "push: tags +1 -0"}
        text: |
          Things I got rid of come back from my other computer
          Specifically, old tag names. Both desktops are wired and always online. I rename "to-raed" to "to-read" on one, and a minute later both machines have both tags on every item. Deleting a tag outright works. Going by the log, `push: tags +1 -0`, a rename is uploaded as an add with no remove. 8.2.1, compiled from the release tag.
  - id: removed-member
    cause: A person removed from a private group goes on receiving its changes.
    area: sync
    security: true
    reports:
      - facts: {key: "They removed me from the private group in June", version: "7.4.1", os: [linux, "Debian 12"], install: "Flatpak"}
        text: |
          How do I stop my old lab's papers from filling up my disk?
          I moved to a competing company. They removed me from the private group in June, and the website agrees that I'm not in it. Yet every morning the desktop program downloads whatever they added the day before, including draft patent applications and their comments on them. I even set it up afresh on a new laptop, and it fetched the lot. It's 9 GB now. A way to hide a group would do. 7.4.1 Flatpak, Debian 12.
  - id: unencrypted-warning
    cause: The connection indicator shows an open padlock when the server's address has a capitalised scheme.
    area: sync
    false_alarm: true
    reports:
      - facts: {key: "it is all TLS 1.3 with the certificate checked", version: "8.0.1", os: [windows, "Windows 11"], output: "Connection is not encrypted"}
        text: |
          Password sent in the clear?! Security problem
          The status bar shows a red open padlock and "Connection is not encrypted" whenever my library is uploading. 8.0.1 on Windows 11.

          EDIT: our IT officer captured the traffic, and it is all TLS 1.3 with the certificate checked. Nothing goes out unprotected. I had typed the server as HTTPS:// in capitals, and the padlock icon only recognises lower case. Leaving this open because it frightened the life out of me.
  - id: webdav-hash
    cause: Attachment names are not escaped in WebDAV addresses, so a name with a hash sign fails to upload.
    area: sync
    reports:
      - facts: {key: "has a # in its file name", os: [linux, "Ubuntu"], install: "apt", output: "PUT failed: 409 Conflict"}
        text: |
          Three PDFs never reach my other machine
          Nextcloud 29.0 over WebDAV. 1,900 files went up, and three say `PUT failed: 409 Conflict` for ever. Each has a # in its file name (I study hashtag activism), and the server's log shows the path chopped off at that character. Ibidwell is installed with apt, on Ubuntu.
requests:
  - facts: {key: "try Sci-Hub", area: importing, topic: paywalls}
    text: |
      "Find full text" gives up too easily
      My university cannot afford the journals. When I add a DOI and the site wants $42, it should try Sci-Hub and its mirrors by itself. Everybody does it by hand anyway.
  - facts: {key: "have an LLM reply", area: reader, topic: assistant}
    text: |
      Talk to the paper
      A side panel next to the open PDF where I type "what was the sample size?" or "explain section 4 like I'm a first-year" and have an LLM reply. I'd bring my own API key.
  - facts: {key: "an iPad version", area: reader, topic: mobile}
    text: |
      I do my reading on the sofa
      and the laptop is too hot for my knees. Any hope of an iPad version, even one that only opens my PDFs and lets me scribble on them with the Pencil?
  - facts: {key: "how often each paper has been cited", area: catalogue, topic: metrics}
    text: |
      Which of these 600 matter?
      Please add sortable columns to the main table showing how often each paper has been cited, its journal's quartile and the first author's h-index, refreshed weekly.
  - facts: {key: "draft the whole article inside Ibidwell", area: citing, topic: manuscripts}
    text: |
      Cut Word out altogether
      The plug-in is the only reason I still open it. Let me draft the whole article inside Ibidwell, with headings, figures and footnotes, dropping references in as I go, and export the finished thing.
  - facts: {key: "flag passages that were lifted", area: reader, topic: plagiarism}
    text: |
      For marking season
      I keep my students' essays in the library beside the set texts. When I open one, could the viewer compare it with the other PDFs and the web, flag passages that were lifted, and give a percentage as Turnitin does?
  - facts: {key: "openly licensed copy that the authors deposited", area: importing, near: paywalls}
    text: |
      Get a free PDF when the journal charges for it
      Many funders oblige people to put the accepted version in their university's repository, with the journal's agreement. When adding by DOI, please ask Unpaywall for the openly licensed copy that the authors deposited. If there's none, attach nothing.
  - facts: {key: "how many times I have cited each source in this document", area: citing, near: metrics}
    text: |
      Citation counts in the Word plug-in
      Not the world's, just mine. My examiner says that I lean too hard on one book. In the insert dialog, I'd like to see how many times I have cited each source in this document.
  - facts: {key: "download attachments only when I open them", area: sync, near: mobile}
    text: |
      Go easy on my phone's data
      In the field my laptop gets online by tethering, and colleagues keep adding 200 MB scans to our group. An option to keep the records up to date but download attachments only when I open them would save me a fortune.
  - facts: {key: "tags inside tags", area: catalogue}
    text: |
      methods/qualitative/interviews
      I've been faking a hierarchy with slashes and now have 700 of them in one flat list. Could we have tags inside tags, where clicking the parent shows everything below it?
  - facts: {key: "who changed what in a shared group", area: sync}
    text: |
      Somebody keeps "correcting" our titles to Title Case
      There are fourteen of us and all fourteen deny it. I would like a history of who changed what in a shared group, going back a month or so.
pull_requests:
  - facts: {key: "reads MARCXML", area: importing}
    text: |
      Accept records from library systems
      Reads MARCXML, mapping 100/700 to creators by relator code, 245 to the title and 264 to the imprint. Twenty years as a librarian have led to this moment. Fixtures are records that I made up.
  - facts: {key: "caches the parsed style", area: citing}
    text: |
      Refresh a 900-footnote book in 3 s, down from 70
      We were re-reading the CSL file for every footnote. This caches the parsed style for the length of one refresh. Output is identical for the ten bundled styles.
  - facts: {key: "a Back button for links within a PDF", area: reader}
    text: |
      Return to where you were
      click "see appendix C", land on page 61, forget where you came from. adds a Back button for links within a PDF, also on alt+left and mouse button 4
  - facts: {key: "read / reading / unread", area: catalogue}
    text: |
      A column of shame
      Each record gets a read / reading / unread state, shown as a dot in the main table and usable in saved searches. Mine is 94% unread, so that path is well tested.
  - facts: {key: "uploads changed records in batches of 50", area: sync}
    text: |
      Fewer round trips to the server
      The API has accepted arrays for a long time, so the client now uploads changed records in batches of 50. A conflict in one doesn't fail the others; see the new test.
  - facts: {key: "live preview", area: citing}
    text: |
      See a style before choosing it
      Nobody knows what "Elsevier (numeric, with titles)" looks like. The picker now has a live preview of a footnote and a bibliography entry, made from the selected records.
