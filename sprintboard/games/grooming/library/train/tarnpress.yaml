name: tarnpress
about: a static site generator
releases: ["0.14", "0.15", "0.16", "1.0", "1.1"]
platforms: [linux, macos, windows]
areas:
  markdown: turning the text of a page into HTML
  templates: layouts and the language they are written in
  assets: processing stylesheets, scripts and images
  devserver: the local preview and its live reload
  feeds: RSS, Atom and sitemaps
topics:
  editor: a graphical or web editor for content
  deployment: uploading the built site to a host
  comments: a comment system for readers
  plugins: a plug-in or scripting interface
  other-markup: source formats other than Markdown
defects:
  - id: footnote-ids
    cause: Footnote anchors are numbered per post, so they collide where several posts share a page.
    area: markdown
    reports:
      - facts: {key: "both get the anchor fn-1", version: "1.0.2", os: [linux, "Arch Linux"], install: "from the AUR"}
        text: |
          Footnote anchors are not unique across posts
          My front page shows the last five posts in full. If two of them have a `[^1]`, both get the anchor fn-1, because the counter starts again for each source file. Prefixing the slug would do it. Each post on its own URL is fine.

          tarnpress 1.0.2 from the AUR, Arch Linux.
      - facts: {key: "the note belonging to the sourdough post", os: [macos, "MacBook"], install: "Homebrew"}
        text: |
          Little raised numbers take readers to the wrong recipe
          Hello, and sorry if this is the wrong place, I am a baker and not a programmer. A reader wrote to say that she clicked the small 1 after "rye flour" in my pumpernickel post and was taken to the note belonging to the sourdough post, which sits above it on the "All breads" page. I tried and she is right! The small 2 goes to the sourdough's second note as well. When I open the pumpernickel by itself they behave. My nephew put the program on my MacBook with Homebrew and I have not touched anything since.
      - facts: {key: "any archive page that has more than one annotated article", version: "0.16.1", output: "Error: Duplicate ID fnref-1."}
        text: |
          Generated HTML fails validation on yearly archives
          Our university requires valid HTML and the checker rejects any archive page that has more than one annotated article on it:

              Error: Duplicate ID fnref-1.

          We write no ids by hand; these come from the notes' reference marks, which every article numbers from one. The generator tag in the page head reads tarnpress 0.16.1.
  - id: heading-cjk
    cause: Heading slugs drop all non-Latin letters and end up empty.
    area: markdown
    like: footnote-ids
    reports:
      - facts: {key: "every heading written only in Japanese gets the same id", version: "1.1.0", os: [windows, "Windows 11"], install: "scoop", output: "warn: duplicate anchor in ja/guide.md"}
        text: |
          In-page links all jump to the first section
          Excuse my English. In one single article, every heading written only in Japanese gets the same id, it is just "-". So link to 第三章 goes to 第一章. If I put a latin word in the heading, this word becomes the id and jump is correct. I think the kanji and kana are removed. Build prints `warn: duplicate anchor in ja/guide.md`.
          Windows 11 / scoop / v1.1.0
  - id: table-pipe
    cause: A pipe inside a code span splits a table cell.
    area: markdown
    reports:
      - facts: {key: "the escaped bar inside the backticks still ends the cell", version: "0.15.3", os: [linux, "Debian 12"], install: "cargo install", output: "warn: table row has 3 cells, header has 2"}
        text: |
          Can't document a shell pipeline in a table
          ```
          | Command | Does |
          |---|---|
          | `ls \| wc` | counts |
          ```
          GitHub renders this properly. Here the escaped bar inside the backticks still ends the cell, and I get `warn: table row has 3 cells, header has 2`. Built 0.15.3 with cargo install (rustc 1.74) on Debian 12.
  - id: smart-quotes
    cause: Smart punctuation turns a leading apostrophe into an opening quote.
    area: markdown
    reports:
      - facts: {key: "curls the wrong way when it begins a word", version: "0.14.0", os: [macos, "macOS Ventura"]}
        text: |
          '90s gets an opening quote
          With smart punctuation on, an apostrophe curls the wrong way when it begins a word: the ‘90s, ‘tis, rock ‘n’ roll. Yes, I am that kind of person. 0.14.0, macOS Ventura.
  - id: include-anywhere
    cause: The code fence's file option reads any path on the build machine.
    area: markdown
    security: true
    reports:
      - facts: {key: "the published page showed our build machine's private SSH key", version: "1.0.1", os: [linux, "Ubuntu runner"], install: "official Docker image"}
        text: |
          Code block with file= picked up the wrong file
          We build and publish guest articles automatically, with `untrusted = true`. A student's tutorial on SSH had a fenced block with `file=../../../.ssh/id_ed25519`, meant as an illustration, and the published page showed our build machine's private SSH key, nicely highlighted. I had expected an empty block, since that is nowhere near the site folder. Also the long line doesn't wrap. Ubuntu runner, official Docker image, tag 1.0.1.
  - id: list-start
    cause: An ordered list's starting number is dropped.
    area: markdown
    reports:
      - facts: {key: "a list that I begin with 7. comes out beginning with 1", install: "the .msi", os: [windows, "Windows 10"]}
        text: |
          Numbered steps restart
          My assembly guide is split over several pages, so a list that I begin with 7. comes out beginning with 1 and customers think they have missed something. CommonMark 0.30 says the first number should be kept. I have read the whole configuration page twice for a switch. It was right back in 0.14, then I ran the .msi for a newer one, and I could not tell you which. Windows 10.
  - id: loop-shadow
    cause: An inner for loop overwrites the outer loop's variable `loop` and never restores it.
    area: templates
    reports:
      - facts: {key: "once the inner for has ended, loop.index still holds the inner count", version: "1.1.0", install: "built from source"}
        text: |
          `loop` isn't restored after a nested for
          ```
          {% for a in [1,2] %}{% for b in [1,2,3] %}{% endfor %}{{ loop.index }}{% endfor %}
          ```
          Should count the outer items. But once the inner for has ended, loop.index still holds the inner count. I bisected it to the commit that flattened the scope stack. 1.1.0, built from source.
      - facts: {key: "only after menu entries that have a submenu", version: "1.1.1", os: [macos, "Mac mini"], install: "brew install"}
        text: |
          Separator missing in my nav bar
          I go through my menu in nav.html and put a dot after each entry unless `loop.last`. The dot is missing, but only after menu entries that have a submenu (I go through the children with a second for, just before the dot). It's as though finishing the children convinces it that the whole menu is finished. Mac mini, brew install, 1.1.1.
  - id: partial-bom
    cause: A byte order mark before `extends` makes the tag count as not first.
    area: templates
    reports:
      - facts: {key: "saved as UTF-8 with BOM", version: "0.16.0", os: [windows, "Windows Server 2019"], install: "release zip", output: "error: `extends` must be the first tag in the file"}
        text: |
          It IS the first tag
          error: `extends` must be the first tag in the file

          Line 1, column 1. Two hours of my life. Turns out the file was saved as UTF-8 with BOM, and you count those three invisible bytes as content. Every other tool on earth skips them. 0.16.0 from the release zip, Windows Server 2019.
      - facts: {key: "the copy starts with ef bb bf", version: "1.0.0", os: [linux, "Fedora"]}
        text: |
          Two identical layouts, only one inherits from base.html
          Our designer mailed back post.html without changing a character and now the build refuses it, complaining about where the inheritance line is. My original works. They look the same in the editor; in xxd the copy starts with ef bb bf and mine does not. We're on tarnpress 1.0.0, under Fedora.
  - id: extends-comment
    cause: A comment before `extends` is counted as a tag, against the manual.
    area: templates
    like: partial-bom
    reports:
      - facts: {key: "a licence comment above it", version: "1.0.2", install: "Nix flake", output: "error: `extends` must be the first tag in the file"}
        text: |
          Theme won't build since I added SPDX headers
          The manual says `{# comments #}` may go anywhere. But with a licence comment above it, the parent declaration is rejected:

              error: `extends` must be the first tag in the file

          Pure ASCII files, checked byte by byte. Move the comment down a line and it builds. I install tarnpress through a Nix flake, pinned at 1.0.2.
  - id: truncate-bytes
    cause: The truncate filter counts bytes and panics inside a character.
    area: templates
    reports:
      - facts: {key: "truncate(length=80)", version: "0.15.0", os: [linux, "openSUSE"], output: "byte index 80 is not a char boundary"}
        text: |
          Panic with Greek titles in card.html
          **Version:** 0.15.0
          **System:** openSUSE
          **How did you install it?** _No response_

          **What happened?**
          `{{ page.title | truncate(length=80) }}` kills the build for some titles.
          ```
          thread 'main' panicked: byte index 80 is not a char boundary
          ```
  - id: sort-numeric
    cause: The sort filter compares numbers as strings.
    area: templates
    reports:
      - facts: {key: "1, 10, 11, 2", install: "npm wrapper package"}
        text: |
          Chapter 10 comes before chapter 2
          I'm serialising a novel, and each chapter has an integer `weight` (no quotes, I checked). In my contents layout I use `pages | sort(by="weight")`. It was all lovely for nine weeks, and now the order is 1, 10, 11, 2 and so on, which gives away who the murderer is. I get the program through the npm wrapper package with Node 20.9. Padding with zeros is not allowed in TOML, so I'm stuck.
  - id: debug-env
    cause: A failed layout writes the whole context, environment included, into the published page.
    area: templates
    security: true
    reports:
      - facts: {key: "my S3 secret key and Stripe token", version: "0.16.2", install: "the setup action", output: "<!-- undefined variable `autor`; context follows"}
        text: |
          A typo in a layout makes each page 40 kB bigger
          I misspelt a variable. The production build went through, but on the live site every page now ends with

              <!-- undefined variable `autor`; context follows

          and then every environment variable of the CI job, from PATH down to my S3 secret key and Stripe token. It has ruined my Lighthouse score. Could the comment be shorter? We use the setup action with `tarnpress-version: 0.16.2`.
  - id: exif-rotate
    cause: Resizing drops the EXIF orientation without rotating the pixels.
    area: assets
    reports:
      - facts: {key: "pictures I took holding the camera upright", version: "0.15.3", os: [macos, "iMac"], install: "MacPorts"}
        text: |
          Why is my dog lying on his side
          All the pictures I took holding the camera upright are turned a quarter to the left in the small versions tarnpress makes. Click through to the original and he's standing again. The wide ones are OK. 0.15.3 (MacPorts), iMac.
      - facts: {key: "Orientation=6", version: "1.0.0", os: [linux, "Alpine Linux"], install: "apk add"}
        text: |
          Resizer strips metadata before applying it
          A 4000x3000 JPEG with Orientation=6 is displayed by browsers as 3000x4000. The scaled copy has no tag and the raw pixel order, so it's displayed as landscape. Running `mogrify -auto-orient` (ImageMagick 7.1) on the sources first avoids it. Alpine Linux, apk add tarnpress, which gave 1.0.0.
      - facts: {key: "shot with the camera mounted inverted", os: [windows, "Windows laptop"]}
        text: |
          Thumbnails of product photos upside down
          Our catalogue photos are shot with the camera mounted inverted on a copy stand. The camera notes this in the file and every viewer shows them the right way up, including the browser when given the full-size file. Only the 400px variants made during the build are on their heads. Photos that went through an editor and were exported again are not affected. I build on a Windows laptop; a colleague set it up and has since left us.
  - id: alpha-black
    cause: Conversion to WebP discards transparency.
    area: assets
    like: exif-rotate
    reports:
      - facts: {key: "the see-through parts are solid black", version: "1.1.1", os: [windows, "Win11"], install: "winget"}
        text: |
          Thumbnail looks wrong, original is fine
          Logo is a PNG. In the resized WebP the see-through parts are solid black. Right size, right way up, just black. Resizing to PNG keeps the transparency. 1.1.1 / winget / Win11
  - id: sass-cache
    cause: The Sass cache key ignores imported partials.
    area: assets
    reports:
      - facts: {key: "the cache key only covers the entry file", version: "0.16.1", os: [linux, "NixOS"], install: "nixpkgs", output: "sass: main.scss unchanged, using cache"}
        text: |
          Edits to @use'd files are ignored by `tarnpress build`
          Change `_colors.scss`, run a full build:
          ```
          tarnpress 0.16.1
          sass: main.scss unchanged, using cache
          ```
          From a look at the code, the cache key only covers the entry file. NixOS, from nixpkgs.
      - facts: {key: "until I add a blank line to the top-level stylesheet", version: "0.14.2", install: "install.sh script"}
        text: |
          Shipped the old font to a client
          I changed the typeface in `_type.scss`, built, uploaded, sent the invoice. The CSS in public/ still had the old one. I can reproduce it every time: whatever I do in the underscore files has no effect until I add a blank line to the top-level stylesheet that pulls them in. No preview involved, only one-off builds. Got 0.14.2 with your install.sh script.
  - id: sri-before-minify
    cause: The integrity hash is computed before minification.
    area: assets
    false_alarm: true
    reports:
      - facts: {key: "the hash in the tag is that of my file before minifying", version: "1.0.1", os: [macos, "macOS 14"], output: "Failed to find a valid digest in the 'integrity' attribute"}
        text: |
          SECURITY: script tampering detected, supply chain attack??
          Chrome blocks my app.js: "Failed to find a valid digest in the 'integrity' attribute". This needs a CVE!

          Edit: I compared the served file and it is exactly my own code, minified, nothing added. And the hash in the tag is that of my file before minifying. With `minify = false` it loads. Still, treat as critical please. tarnpress 1.0.1, macOS 14.
  - id: calc-spaces
    cause: The CSS minifier removes the spaces around plus in calc().
    area: assets
    reports:
      - facts: {key: "eats the spaces around the plus", version: "0.14.1", os: [linux, "Linux Mint"], install: "the .deb"}
        text: |
          Minified CSS breaks calc()
          The minifier eats the spaces around the plus in `calc(100% + 2rem)`, so browsers throw the rule away. 0.14.1 from the .deb, Linux Mint 21.
  - id: atomic-save
    cause: The watcher loses a file that is replaced by a rename.
    area: devserver
    reports:
      - facts: {key: "writes a temp file and renames it over the original", version: "1.0.2", os: [linux, "Ubuntu 22.04"], install: "snap", output: "watch: removed content/about.md"}
        text: |
          serve stops noticing a page after first :w
          Vim writes a temp file and renames it over the original. The log says `watch: removed content/about.md` and that file is never looked at again. `set backupcopy=yes` works around it. Ubuntu 22.04, snap, 1.0.2.
      - facts: {key: "If I untick \"safe write\"", version: "1.1.0", os: [linux, "Pop!_OS Linux"]}
        text: |
          Browser doesn't refresh when I work in WebStorm
          With the preview running, I save a post and nothing updates, for that post, until I restart. In nano it refreshes each time. If I untick "safe write" in the IDE (where it saves to a new file and then swaps that in) it works there too, but I'd like to keep that on. WebStorm 2023.3, tarnpress 1.1.0, Pop!_OS Linux.
  - id: reload-port
    cause: The reload script always connects to the default port.
    area: devserver
    like: atomic-save
    reports:
      - facts: {key: "started with --port 8080", os: [windows, "Windows 11"], install: "Chocolatey", output: "WebSocket connection to 'ws://localhost:4100/__reload' failed"}
        text: |
          Page doesn't refresh on save
          When started with --port 8080 it does see my edit and rebuilds, and F5 shows the new text, but the tab never refreshes itself. In the console:

              WebSocket connection to 'ws://localhost:4100/__reload' failed

          4100 is the default, which I'm not using. Latest from Chocolatey, Windows 11, Edge 120.0.
  - id: serve-dotdot
    cause: The preview server decodes paths after checking them, and serves files outside the site.
    area: devserver
    security: true
    reports:
      - facts: {key: "got my tax return from the folder above the site", version: "0.15.1", os: [macos, "MacBook Air"]}
        text: |
          Preview gives a PDF where I expected a 404
          I share drafts over the co-working wifi with `--host 0.0.0.0`. A friend was trying odd addresses to see my new not-found page, typed `/%2e%2e/%2e%2e/taxes.pdf` for a joke, and got my tax return from the folder above the site. We laughed, but he still hasn't seen the not-found page. Shouldn't it appear there? 0.15.1 on a MacBook Air.
  - id: wasm-mime
    cause: The preview server has no content type for .wasm.
    area: devserver
    reports:
      - facts: {key: "sends .wasm as application/octet-stream", version: "0.16.0", install: "cargo binstall", output: "Incorrect response MIME type. Expected 'application/wasm'."}
        text: |
          My demo runs in production but not locally
          `tarnpress serve` sends .wasm as application/octet-stream, so streaming compilation gives up with "Incorrect response MIME type. Expected 'application/wasm'." The same built folder behind nginx 1.24 is fine. Have 0.16.0 via cargo binstall.
  - id: config-restart-port
    cause: After a config change the server binds again before closing its own socket.
    area: devserver
    reports:
      - facts: {key: "whenever I save tarnpress.toml", version: "1.1.1", os: [linux, "Manjaro"], install: "pacman", output: "error: could not bind 127.0.0.1:4100: address in use"}
        text: |
          Preview trips over itself
          It restarts whenever I save tarnpress.toml, and dies:

              config changed, restarting (tarnpress 1.1.1)
              error: could not bind 127.0.0.1:4100: address in use

          The only listener on that port is the very process that is complaining. Starting it again by hand works at once. Manjaro, installed with pacman.
  - id: port-fallback
    cause: The search for a free port announces the next port but binds the first again.
    area: devserver
    like: config-restart-port
    reports:
      - facts: {key: "announces the next port and then tries the old one anyway", os: [macos, "Mac Studio"], output: "error: could not bind 127.0.0.1:4100: address in use"}
        text: |
          Can't preview two sites at once
          I look after the choir's site and the allotment society's, and like to have both open. The help says a free port is picked automatically. But the second one, straight at launch and without my editing anything, announces the next port and then tries the old one anyway:

              port 4100 is taken, using 4101
              error: could not bind 127.0.0.1:4100: address in use

          This is on a Mac Studio, if that matters.
  - id: feed-relative
    cause: Relative URLs in a post are not made absolute in the feed, nor given a base.
    area: feeds
    reports:
      - facts: {key: "still relative inside atom.xml", version: "1.0.0", install: "asdf plugin", output: "content should not contain relative URL references"}
        text: |
          No xml:base and no rewriting in entry content
          An `href="../part-1/"` in a post is still relative inside atom.xml, and so is each `src`. The W3C validator says "content should not contain relative URL references". Installed with the asdf plugin; .tool-versions has `tarnpress 1.0.0`.
      - facts: {key: "the reader app looks for panel1.png on its own domain", version: "0.16.2", os: [windows, "Windows 10"], install: "the installer"}
        text: |
          Subscribers see my webcomic without the comic
          On the site everything shows. People who follow by RSS get broken picture icons. One of them dug in and says the reader app looks for panel1.png on its own domain, since the entry gives only the bare file name like I typed it. The one strip where I'd pasted the full https address came through. I used the installer for 0.16.2 on Windows 10.
  - id: feed-guid
    cause: An entry's id includes the build time.
    area: feeds
    reports:
      - facts: {key: "each guid ends in the time of the build", version: "0.15.2", os: [linux, "Raspberry Pi OS"], install: "prebuilt ARM tarball"}
        text: |
          All 200 posts show as unread every morning
          I rebuild nightly from cron and I have been losing subscribers, one of whom was kind enough to say why. Comparing two copies of rss.xml, each guid ends in the time of the build, so readers think everything's new. 0.15.2, prebuilt ARM tarball on Raspberry Pi OS.
  - id: feed-ampersand
    cause: The channel title is not escaped.
    area: feeds
    like: feed-relative
    reports:
      - facts: {key: "the ampersand in the site's name is written as is", output: "XML parsing error: not well-formed (invalid token)"}
        text: |
          W3C validator rejects rss.xml
          We've renamed the blog to "Salt & Vinegar" and since then no reader will accept it. The validator stops at line 4 with

              XML parsing error: not well-formed (invalid token)

          Looking at that line, the ampersand in the site's name is written as is, though in post titles it's properly turned into an entity. It's RSS 2.0, default settings. We'd rather not become "Salt and Vinegar", there is already one of those.
  - id: sitemap-split
    cause: The sitemap index omits the last, partly filled file.
    area: feeds
    reports:
      - facts: {key: "the index lists only the two full ones", version: "1.1.0", os: [linux, "RHEL 9"], install: "Docker", output: "sitemap: 112403 urls, 3 files, 2 indexed"}
        text: |
          Last 12,403 pages never get crawled
          Parts catalogue, big. The build logs `sitemap: 112403 urls, 3 files, 2 indexed` and all three are on disk, but the index lists only the two full ones. Smells like integer division. We run 1.1.0 in Docker on RHEL 9 (coming from 0.16, where we were below the limit).
requests:
  - facts: {key: "log in, type into a box with Bold and Italic buttons", area: markdown, topic: editor}
    text: |
      Something for my co-author who fears asterisks
      She writes wonderfully but will not learn the syntax. Could tarnpress ship an /admin page where she can log in, type into a box with Bold and Italic buttons, and have the page's text written out as Markdown for her, stars, link brackets and all?
  - facts: {key: "push the hashed CSS and pictures straight to my bucket", area: assets, topic: deployment}
    text: |
      `tarnpress ship`
      You already know which stylesheets, scripts and images changed when you fingerprint them. So as the last step of that processing, push the hashed CSS and pictures straight to my bucket, with the rest of public/ after them, and I can delete 80 lines of rclone glue.
  - facts: {key: "visitors can leave a reply under a post", area: templates, topic: comments}
    text: |
      Built-in replacement for Disqus
      I'd like a `{{ discussion() }}` tag to drop into my post layout so that visitors can leave a reply under a post and answer each other. I would approve them first. No ads, no tracking.
  - facts: {key: "load my own Lua functions as filters", area: templates, topic: plugins}
    text: |
      Let us bring our own filters
      I need Roman numerals, someone else needs Welsh plurals, and you shouldn't have to merge either. Let me load my own Lua functions as filters from a folder in the project. WASM would do too.
  - facts: {key: "render .org files as pages", area: markdown, topic: other-markup}
    text: |
      Twelve years of Emacs notes
      Please render .org files as pages directly. Going through pandoc first loses my tags and I have to remember to run it.
  - facts: {key: "read .adoc next to .md", area: markdown, topic: other-markup}
    text: |
      AsciiDoc chapters
      Our handbook team is willing to move to tarnpress provided it can read .adoc next to .md and turn both into pages. Converting 900 files is not going to be approved.
  - facts: {key: "keep /*! ... */ blocks when minifying", area: assets, near: comments}
    text: |
      Support for comments
      By design the minifier strips every comment from scripts. I'd like an option to keep /*! ... */ blocks when minifying, because some libraries ask that their licence stay attached.
  - facts: {key: "flag to serve the preview under a path prefix", area: devserver, near: deployment}
    text: |
      Catch deploy surprises before deploying
      My host puts the site under /~mira/, and I only find bad links after I have rsynced. The rsync part I'm happy with. Could there be a flag to serve the preview under a path prefix, so localhost behaves the same?
  - facts: {key: "scroll the previewed page to the paragraph that changed", area: devserver, near: editor}
    text: |
      Nicer side-by-side editing
      I keep my text editor on the left and the browser on the right. After a reload, it would be great to scroll the previewed page to the paragraph that changed, the way WYSIWYG tools keep your place.
  - facts: {key: "a separate Atom file per tag", area: feeds}
    text: |
      Subscribe to just one subject
      Half my readers come for the compilers and half for the bees. Could I get a separate Atom file per tag?
  - facts: {key: "AVIF as a target when resizing", area: assets}
    text: |
      AVIF
      Would love AVIF as a target when resizing. On my hero pictures it is about a third smaller than WebP. Slow encoding is OK if it's cached.
pull_requests:
  - facts: {key: "Adds definition lists", area: markdown}
    text: |
      Parse `term` / `: meaning` pairs
      Adds definition lists as PHP Extra spells them, off by default. Eleven new cases in the spec tests. I wasn't sure about a blank line between the two, so I allowed it.
  - facts: {key: "suggests the closest known filter", area: templates}
    text: |
      "Did you mean" for unknown filters
      `{{ x | uper }}` now suggests the closest known filter. Edit distance of two at most, no new dependency.
  - facts: {key: "Encodes the sizes of a picture in parallel", area: assets}
    text: |
      perf: use the thread pool for srcset
      Encodes the sizes of a picture in parallel and decodes the source once. My photo blog goes from 94 s to 31 s cold, with byte-identical files.
  - facts: {key: "prints a QR code of the preview address", area: devserver}
    text: |
      serve --qr
      My first Rust, be gentle. This prints a QR code of the preview address in the terminal so you can open it on your phone without typing.
  - facts: {key: "hreflang alternates to sitemap.xml", area: feeds}
    text: |
      List translations for search engines
      Adds hreflang alternates to sitemap.xml when a page exists in several languages. Nothing changes for single-language sites. Still needs a paragraph in the manual.
  - facts: {key: "Writes an enclosure element", area: feeds}
    text: |
      Podcast episodes in RSS
      Writes an enclosure element with length and type if a post has `audio = "..."`. Tried it in two podcast apps.
