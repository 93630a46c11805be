name: Rookpost
about: a mailing-list server
releases: ["5.2", "5.3", "6.0", "6.1", "6.2"]
platforms: [linux, freebsd, macos]
areas:
  moderation: deciding whether an incoming post is accepted, held or rejected
  delivery: sending each post on to subscribers, with its headers, footer and retries
  membership: joining and leaving lists, and the roster of addresses
  digests: gathering many posts into one periodic message
  archive: the web pages where past posts are read and searched
topics:
  marketing: marketing campaigns and reader tracking
  chat: bridges to chat or text-message services
  payments: charging subscribers money
  mailboxes: hosting users' own mailboxes
  language-models: features built on language models
  usenet: gateways to Usenet
defects:
  - id: sender-case
    cause: The sender's address is compared with the roster case-sensitively when a post is screened.
    area: moderation
    reports:
      - facts: {key: "differs only in capitals", version: "6.1.2", os: [linux, "Debian 12"], install: "apt", output: "held: post by non-member"}
        text: |
          Member check should fold case
          On the roster: `p.okafor@example.org`
          In From: `P.Okafor@example.org`
          Result: `held: post by non-member`

          The address differs only in capitals. Yes, RFC 5321 lets the local part be case-sensitive, but you lower-case it on subscription, so he cannot ever match. 6.1.2 through apt on Debian 12.
      - facts: {key: "her new tablet writes her address as Maureen@", version: "5.3.0"}
        text: |
          Our treasurer is being treated as a stranger
          Dear Sirs,

          I look after the list for an allotment society. Mrs H. has belonged for nine years, and since Christmas I have had to approve each of her messages by hand. She still receives everything. From her old computer they go straight through. My grandson and I laid the two side by side, and the only difference we can find is that her new tablet writes her address as Maureen@ where the computer has maureen@. She is beginning to take it personally.

          The foot of the page says Rookpost 5.3.0.

          Yours faithfully,
          D. Pryce
      - facts: {key: "@EXAMPLE.EDU", os: [linux, "RHEL 9"], install: "EPEL", output: "rule is_subscriber: no match for JLIN@EXAMPLE.EDU"}
        text: |
          400 messages awaiting approval after campus mail migration
          Central IT moved us to a gateway that shouts. Nobody's address has changed, but they all now go out as @EXAMPLE.EDU, and every staff list has ground to a halt.

              rule is_subscriber: no match for JLIN@EXAMPLE.EDU

          jlin@example.edu is right there in the table. RHEL 9, package from EPEL, Postfix 3.5.
  - id: sender-comma
    cause: A comma inside a quoted display name splits the From header into two senders.
    area: moderation
    like: sender-case
    reports:
      - facts: {key: "split at the comma inside the quotes", version: "6.2.0", os: [freebsd, "FreeBSD 14.1"], install: "pkg", output: "held: post by non-member"}
        text: |
          Subscribers' posts held as if from outsiders
          Affects those whose employer formats names surname first, e.g. `"Varga, Ilona" <ilona@example.com>`. The address is character for character what we have on file, yet I get `held: post by non-member`, and the queue shows the sender as `"Varga`. The header is being split at the comma inside the quotes. FreeBSD 14.1, 6.2.0 from pkg.
  - id: size-limit-units
    cause: The size limit is entered in kilobytes and compared as bytes.
    area: moderation
    reports:
      - facts: {key: "the number I enter is compared with bytes", version: "6.0.1", install: "Docker image", output: "rejected: message too large (2210 > 500)"}
        text: |
          two-line email is "too large"
          set the max size box, which is labelled KB, to 500. now nothing at all gets in.

          rejected: message too large (2210 > 500)

          that one said "see you thursday". so the number I enter is compared with bytes. official Docker image, 6.0.1
  - id: approve-password-forwarded
    cause: The moderator password is stripped from the plain part of a pre-approved post, but not from its HTML part.
    area: moderation
    security: true
    reports:
      - facts: {key: "the Approved line, with our moderator password", version: "6.1.0", os: [linux, "Ubuntu 22.04"]}
        text: |
          Stray first line on pre-approved announcements
          As the manual describes, I skip the holding queue by starting my message with the special line, which the check that accepts or holds posts is meant to cut out as it lets mine in. That check only cleans the plain-text half. In the formatted half, which is what nearly all of our 6,000 readers see, the Approved line, with our moderator password, is still sitting above the logo in Times New Roman. It spoils the layout rather. Can it at least be made the same font? 6.1.0, Ubuntu 22.04.
  - id: discard-all-page
    cause: Discarding all the posts matched by a filter discards the whole queue.
    area: moderation
    reports:
      - facts: {key: "it discards the whole queue, filter or no filter", os: [linux, "AlmaLinux"], install: "pip", output: "Discarded 58 held messages"}
        text: |
          "Discard these" ate the real posts too
          I narrowed the held posts to one spammer. Page says 41 of 58. I press "Discard these 41" and am cheerfully told "Discarded 58 held messages". Tried again on a scratch list, and it discards the whole queue, filter or no filter. I have now written seventeen apologies. AlmaLinux, installed with pip.
  - id: dot-stuffing
    cause: Lines that begin with a dot are not escaped when a post is sent over SMTP.
    area: delivery
    reports:
      - facts: {key: "no dot-stuffing", version: "6.2.1", os: [freebsd, "FreeBSD"], install: "ports", output: "500 5.5.2 Error: command not recognized"}
        text: |
          Outbound client violates RFC 5321 section 4.5.2
          There is no dot-stuffing in DATA. A body line made of a single period ends the message, after which the relay answers `500 5.5.2 Error: command not recognized` and hangs up. 6.2.1, ports, FreeBSD.
      - facts: {key: "loses the period at the start of each line", version: "6.0.0"}
        text: |
          Man pages don't render after going through the list
          We maintain a set of manual pages and review them by email. In roff, as you may know, nearly every other line is a macro such as `.SH` or `.B`. A new page pasted into a message reaches subscribers with all of its macros turned into ordinary words, each one character shorter.

          The copy on the web is intact, and so is a direct Cc, so it's on the way out that it loses the period at the start of each line. We're on 6.0.0; groff is 1.23 if that matters.
      - facts: {key: "a lone full stop on a line", os: [macos, "Mac mini"], install: "Homebrew"}
        text: |
          Poem arrives without its second half
          Ours is a poetry circle. One member separates her stanzas with a lone full stop on a line, it's rather her signature, and everybody receives the first stanza and nothing further, not even the footer. Several people praised her new brevity. When she uses an asterisk the whole thing comes through, but she will not use an asterisk. The server is a Mac mini in my airing cupboard, set up with Homebrew.
  - id: footer-base64
    cause: The footer is appended to a base64 body without re-encoding it.
    area: delivery
    like: dot-stuffing
    reports:
      - facts: {key: "the footer is pasted on as plain text after the base64", version: "5.2.3", os: [linux, "openSUSE Linux"], install: "zypper", output: "Invalid base64 data at offset 1824"}
        text: |
          End of message is damaged for some senders
          The last sentence is cut off or ends in rubbish characters, and our footer is not visible. It does not depend on the punctuation or content, only on the sender's program: it happens when the body is base64-encoded. In the raw source one sees that the footer is pasted on as plain text after the base64. My mail reader says "Invalid base64 data at offset 1824". Lists with no footer are not concerned. 5.2.3 by zypper, openSUSE Linux.
  - id: temp-fail-dropped
    cause: A 4xx reply to RCPT is treated as permanent, so the message is never retried.
    area: delivery
    reports:
      - facts: {key: "451 is a temporary failure", version: "6.1.1", os: [linux, "Alpine Linux"], install: "apk", output: "giving up on 1 recipient after 1 attempt"}
        text: |
          4xx at RCPT is not requeued
          ```
          > RCPT TO:<t@example.net>
          < 451 4.3.0 Try again later
          giving up on 1 recipient after 1 attempt
          ```
          451 is a temporary failure. retry_for is 3d. Alpine Linux, apk, 6.1.1.
      - facts: {key: "turns away every first attempt", version: "5.3.2", install: "built from the tarball"}
        text: |
          One family never gets anything
          The Lindqvists are on the school list, enabled, correctly spelt, and nothing's in their junk folder. I finally got hold of their provider, who explained that it turns away every first attempt for a recipient as a spam measure, and that any proper server comes back a few minutes later and is let in. Their logs show ours knocking once per message and never again. They missed sports day. 5.3.2, built from the tarball by a parent who has since moved away.
  - id: helo-short-name
    cause: The configured host name is not used in the SMTP greeting.
    area: delivery
    like: temp-fail-dropped
    reports:
      - facts: {key: "greets with the machine's short name", os: [linux, "Rocky Linux"], output: "giving up on 1 recipient after 1 attempt"}
        text: |
          Mail to one provider is never delivered
          Our log has only "giving up on 1 recipient after 1 attempt", so I ran tcpdump. The far end says 504, need fully-qualified hostname. That's permanent, and not retrying is right. The trouble is that Rookpost greets with the machine's short name, `EHLO mx2`, although helo_name is set to the full one in the config. Rocky Linux 9.4.
  - id: subject-tag-repeat
    cause: The subject tag is not recognised inside an encoded subject, and is added again.
    area: delivery
    reports:
      - facts: {key: "only when the subject has an accent in it", version: "5.2.0"}
        text: |
          The tag is added again with each reply
          After three answers the name of our cycling list stands three times, in its brackets, at the front of the subject, and on a telephone one no longer sees what it is about. It's only when the subject has an accent in it; one without accents keeps a single tag for ever. Being French, we have this often. Version 5.2.0.
  - id: plus-in-link
    cause: The address in a leave link is not URL-encoded, so a plus sign becomes a space.
    area: membership
    reports:
      - facts: {key: "the + is decoded as a space", version: "6.0.2", os: [linux, "Ubuntu"], install: "the .deb", output: "No such subscriber"}
        text: |
          Address isn't percent-encoded in the unsubscribe URL
          `/leave?addr=kit+lists@example.org&t=...` gives a page saying "No such subscriber", since the + is decoded as a space. Swap it for %2B and it works. 6.0.2, the .deb, Ubuntu.
      - facts: {key: "rob knitting@example.com", output: "We could not remove rob knitting@example.com"}
        text: |
          LET ME OUT
          I don't run this software and I don't know who does, but your name is at the bottom of the emails. I signed up as rob+knitting@example.com. I no longer knit. I have clicked the link to leave ELEVEN times, and each time it says

          We could not remove rob knitting@example.com

          That is not my address, you have dropped a character out of it. My wife left the same list at the first click. Next step is the spam button.
  - id: leave-after-change
    cause: Changing an address does not update the record that leave requests are looked up in.
    area: membership
    like: plus-in-link
    reports:
      - facts: {key: "anyone who has ever changed their address", version: "6.2.1", install: "pipx", output: "No such subscriber"}
        text: |
          Some people can't unsubscribe
          ### Version
          6.2.1
          ### How did you install it?
          pipx
          ### Operating system
          _No response_
          ### Describe the problem
          It hits anyone who has ever changed their address on the preferences page. Join as ann@example.org, change to ann@example.net, then leave, by link or by email command: "No such subscriber". Posts keep coming. Asking to remove the *old* address removes the new one.
  - id: csv-bom
    cause: A byte-order mark is kept as part of the first address of an imported file.
    area: membership
    reports:
      - facts: {key: "BOM", version: "5.3.1", os: [freebsd, "FreeBSD"], output: "line 1: invalid address"}
        text: |
          roster import: strip the BOM
          File starts EF BB BF, and I get `line 1: invalid address`. utf-8-sig would do it. 5.3.1 on FreeBSD.
      - facts: {key: "Whoever is at the top of the spreadsheet", version: "6.1.2", install: "Docker Compose"}
        text: |
          It has something against Mr Aaronson
          Each September I upload the choir, saved from Excel as "CSV UTF-8", and each September we come out one tenor short. I retyped his email three times. This year an Aalto joined, and now Aaronson is in and she isn't! Whoever is at the top of the spreadsheet gets skipped. There's no heading row. If I save as the ordinary sort of CSV everyone gets in, but then the umlauts are ruined. We have 6.1.2 with Docker Compose.
  - id: invitation-any-list
    cause: An invitation is not tied to its list, so it admits its holder to any closed list.
    area: membership
    security: true
    reports:
      - facts: {key: "changed the list's name in the address bar", os: [linux, "Debian"], install: "from source"}
        text: |
          No welcome message if you join the quick way
          I had an invitation link for our social list. Being lazy, and curious, I changed the list's name in the address bar from social to hr-casework, which is invitation-only and which nobody had invited me to, and pressed Confirm. That worked, and I've been getting its mail since Tuesday. But the welcome text never came, and the owners got no "new member" notice either, so they don't know I'm there. Shouldn't those be sent however one joins? Our admin says it's Debian, from source.
  - id: bounce-score-reset
    cause: Re-enabling a member does not reset their bounce score.
    area: membership
    reports:
      - facts: {key: "Enable doesn't put the score back to zero", version: "5.2.1", os: [linux, "CentOS"], install: "RPM", output: "disabled: score 5.0 >= 5.0"}
        text: |
          Reinstated members are suspended again overnight
          A mailbox was full in March, so its owner was suspended. Fair. It's long been emptied and I re-enable him; nothing bounces; the 03:00 job logs `disabled: score 5.0 >= 5.0` and he's off again. Enable doesn't put the score back to zero. CentOS, 5.2.1 RPM.
  - id: digest-boundary-gap
    cause: Posts that arrive while a digest is being sent are cleared without being included.
    area: digests
    reports:
      - facts: {key: "truncated after sending", version: "6.2.0", os: [linux, "Gentoo Linux"], install: "emerge", output: "issue 212: 14 posts sent, spool cleared (16)"}
        text: |
          Race between send_issue() and the spool
          The spool is read, mailed out (minutes, for a big list), and truncated after sending, with no lock. Whatever was appended in between is in no issue at all.

              issue 212: 14 posts sent, spool cleared (16)

          Rename it first and read the renamed file. 6.2.0, emerge, Gentoo Linux.
      - facts: {key: "written between 6:00 and about 6:10", version: "6.0.1"}
        text: |
          Early birds are missing from the daily round-up
          Ours is a birdwatching list, and those on the once-a-day setting kept seeing replies to sightings that they'd never been sent. I went through two months with a highlighter. Every missing post was written between 6:00 and about 6:10 in the morning, which is just when the round-up is going out. They aren't in that day's or the next day's. People who take single messages did get them. It is unfortunately the best time of day for birds. 6.0.1.
  - id: digest-approved-late
    cause: A digest selects posts by their Date header, so a post that is approved late is in none.
    area: digests
    like: digest-boundary-gap
    reports:
      - facts: {key: "picks posts by their Date header", version: "6.1.0", os: [macos, "macOS 13"], install: "MacPorts"}
        text: |
          Some posts are in no digest
          Ours goes out at midnight. A post written on Friday afternoon, held, and approved on Monday at lunchtime, goes to the regular readers and never appears in any issue. The builder picks posts by their Date header, taking the past 24 hours, and by then Friday is long gone. I can get the same effect with an unheld post by setting my clock back. macOS 13, MacPorts, 6.1.0.
  - id: digest-charset
    cause: Plain digests join posts without converting their character sets.
    area: digests
    reports:
      - facts: {key: "joined byte for byte", os: [freebsd, "FreeBSD 13"], install: "pkg install", output: "issue 31: 9 parts are not valid utf-8, copied as is"}
        text: |
          Half of the weekly issue is unreadable
          Our members write from many old programs, in UTF-8, CP1251 and KOI8-R. Each letter alone is fine. In the weekly plain-text issue they are joined byte for byte under a single charset label, and the Cyrillic becomes rubbish. In the log is `issue 31: 9 parts are not valid utf-8, copied as is`. I expect that they are converted first. FreeBSD 13, pkg install.
  - id: digest-empty
    cause: A digest is sent even when there were no posts.
    area: digests
    reports:
      - facts: {key: "even with send_if_empty off", version: "5.3.2", output: "issue 88: 0 posts sent to 90 readers"}
        text: |
          daily email to say that there is no email
          quiet list. every morning 90 people get a blank table of contents and then the footer, even with send_if_empty off. the log is quite open about it: `issue 88: 0 posts sent to 90 readers`. the only traffic this month was somebody complaining about it, which at least gave it something to report. 5.3.2
  - id: thread-by-subject
    cause: The web pages thread posts by subject and ignore their reply headers.
    area: archive
    reports:
      - facts: {key: "In-Reply-To and References are never consulted", version: "6.0.2", os: [linux, "Arch Linux"], install: "AUR"}
        text: |
          Threading regressed to subject matching
          Since the indexer behind the web pages was rewritten, In-Reply-To and References are never consulted; the thread id is a hash of the normalised Subject. 5.3 got this right. Now on 6.0.2 (AUR, Arch Linux).
      - facts: {key: 'Everybody who ever called their message "Help"'}
        text: |
          My question shows up on the website as an answer to someone from 2009
          I wrote a brand new email to the genealogy list, I didn't press Reply on anything. Online it's at the very bottom of a conversation with over three hundred replies, going back to 2009. Everybody who ever called their message "Help" is in there together. Meanwhile the kind man who answered me, and changed the heading to "Parish records in Cork", has been put on a page all by himself as though he were talking to nobody.
  - id: private-feed
    cause: The feed of a private list is served without a login.
    area: archive
    security: true
    reports:
      - facts: {key: "I never gave the reader a login", version: "6.2.1", install: "Helm chart", output: "XML parse error: undefined entity &nbsp;"}
        text: |
          Atom feed doesn't validate
          Our trustees' list is members-only, and its web pages duly ask for a password. I pasted its /feed.atom address into an online feed reader, and it was delightfully easy, I never gave the reader a login and the full text of the last fifty posts came right up. But since the message about the redundancies it stops with `XML parse error: undefined entity &nbsp;`. Please use numeric entities. 6.2.1, Helm chart.
  - id: search-apostrophe
    cause: The search box passes an apostrophe to the full-text query parser as syntax.
    area: archive
    false_alarm: true
    reports:
      - facts: {key: "the term is a bound parameter", version: "5.2.3", os: [linux, "Kali Linux"], install: "Docker", output: "Search failed: unbalanced quote"}
        text: |
          SQL injection in /search (High)
          Our scanner flagged this: searching old posts for `O'Brien` returns "Search failed: unbalanced quote".

          Manual follow-up on a test instance (5.2.3, Docker, Kali Linux): the term is a bound parameter and never reaches the SQL text. The message comes from the phrase parser, which takes an apostrophe for an opening quotation mark. No payload changed the query or returned anything extra. Our process requires that I file it under the scanner's title. You still can't search for O'Brien.
  - id: month-december
    cause: The link from December to the next month does not roll over the year.
    area: archive
    reports:
      - facts: {key: "month thirteen", os: [macos, "macOS"], output: "404 /lists/dev/2024-13/"}
        text: |
          "Next month" from any December
          ...takes you to month thirteen. `404 /lists/dev/2024-13/`. Going backwards from January is fine. Seen on the instance that I run on macOS for trying out themes.
requests:
  - facts: {key: "who opened each message and which links they clicked", area: delivery, topic: marketing}
    text: |
      Numbers for the board meeting
      Our fundraising manager came from Mailchimp and misses it. She would like a pixel added to outgoing appeals, so as to see who opened each message and which links they clicked, and to try two subject lines against each other.
  - facts: {key: "repeat every post in our Discord channel", area: delivery, topic: chat}
    text: |
      The under-thirties don't read email
      Half of the club lives in one place and half in the other, and I am the human cable between them. Could the server repeat every post in our Discord channel, and bring the replies back?
  - facts: {key: "take a card through Stripe", area: membership, topic: payments}
    text: |
      Five pounds a month to join
      I write a tipping sheet for greyhound racing. The sign-up form should take a card through Stripe, and drop people from the roster when it stops going through.
  - facts: {key: "an inbox on the list server, with IMAP", area: membership, topic: mailboxes}
    text: |
      name@ourclub.example for everyone who joins
      The roster already knows who belongs. As part of joining, give each person an inbox on the list server, with IMAP and a quota, for their personal mail, and close it when they leave. Then I can switch off Dovecot.
  - facts: {key: "have GPT or a local Llama write three sentences", area: digests, topic: language-models}
    text: |
      TL;DR at the top of the weekly issue
      Last week's was 140 posts about a bicycle shed (an actual one). Please have GPT or a local Llama write three sentences per thread, and put those first.
  - facts: {key: "feed each post to a newsgroup over NNTP", area: delivery, topic: usenet}
    text: |
      Last thing keeping us on Mailman 2
      Since 1994 our list has been mirrored in the rec.* hierarchy, and about nine people would be bereft without it. We need to feed each post to a newsgroup over NNTP, and the reverse.
  - facts: {key: "hold any post that SpamAssassin has already scored", area: moderation, near: language-models}
    text: |
      Intelligent filtering of junk
      Nothing fancy on your side. Our MTA adds an X-Spam-Score header, and I'd like a per-list number so as to hold any post that SpamAssassin has already scored above it.
  - facts: {key: "an end date on a subscription", area: membership, near: payments}
    text: |
      Annual subscriptions
      Our dues are collected in cash in a biscuit tin and will stay that way. All I want from the software is an end date on a subscription, which I type in, after which the person comes off the list.
  - facts: {key: "download one month as an mbox file", area: archive, near: mailboxes}
    text: |
      Mailbox link on the index pages
      For reading old discussions on the train: next to "by thread" and "by date", offer to download one month as an mbox file.
  - facts: {key: "choose the day and hour", area: digests}
    text: |
      Sunday evening is Monday morning here
      The weekly bundle goes to everybody at one moment, which suits London. Could each reader choose the day and hour of their own? Greetings from Dunedin.
  - facts: {key: "at most three posts per person per day", area: moderation}
    text: |
      Slow mode
      We have a Gerald. Every list has a Gerald. I don't want to ban him, he knows a great deal about drainage. I'd like to allow at most three posts per person per day, with the rest held for me to look at.
pull_requests:
  - facts: {key: "keyboard shortcuts for the held-posts page", area: moderation}
    text: |
      j, k, a, d
      Adds keyboard shortcuts for the held-posts page: down, up, accept, discard, and ? for help. I cleared this morning's 60 without putting down my toast.
  - facts: {key: "ARC seal", area: delivery}
    text: |
      Implement RFC 8617
      Each outgoing copy gets an ARC seal made with the existing DKIM key, after the footer and tag are added. Opt-in per domain. Passes the signing half of the public test suite; please look hard at the header canonicalisation.
  - facts: {key: "pause their mail until a date", area: membership}
    text: |
      Holiday setting
      People unsubscribe for August and then ask me how to get back on. With this they stay on the roster and pause their mail until a date, from their preferences page. One nullable column on the subscription, migration included.
  - facts: {key: "groups the table of contents by thread", area: digests}
    text: |
      Tidier front page for the daily bundle
      Rather than forty lines of "Re: minutes", this groups the table of contents by thread, with a count and the authors. The order of the posts below is unchanged.
  - facts: {key: "folds long quoted passages", area: archive}
    text: |
      Hide the > > > >
      for reading old posts in the browser: this patch folds long quoted passages into a details element. no javascript. threshold is 8 lines, happy to argue about it
  - facts: {key: "full-text index of past posts incrementally", area: archive}
    text: |
      Stop rebuilding everything each night
      Updates the full-text index of past posts incrementally. For our 1.1 million messages the nightly job drops from 50 minutes to 4 seconds, and 200 saved queries return the same hits as before.
