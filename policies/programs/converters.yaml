# Programs that make one file from others. Each replaces the file that it is told to make.
version: 1
programs:
  pandoc: { options: [-o --output, -f -r --from --read, -t -w --to --write, -d --defaults, -V --variable, -M --metadata, -F --filter, -L --lua-filter, -c --css, --template], does: [{ read: all }, { write: -o }] }
  gs:
    attached: [-s, -d, -r, -g, -I]
    options: [-o]
    does: [{ write: -o }, { write: -s, key: OutputFile, existing: true }]
  pdfunite: { does: [{ write: last, existing: true, replaces: true }] }
  pdftotext: { style: single-dash, flags: [-layout, -raw, -q], options: [-f, -l, -r, -x, -y, -W, -H, -enc, -eol, -opw, -upw], does: [{ write: 2, existing: true, replaces: true }] }
  cwebp dwebp: { style: single-dash, options: [-o, -q], does: [{ write: -o }] }
  # Without `-y` it asks before it overwrites, and gives up where nobody answers.
  ffmpeg:
    partial: true
    style: single-dash
    flags: [-y, -n, -an, -vn, -sn, -shortest, -hide_banner, -nostdin]
    options: [-i, -f, -c -codec, -c:v -vcodec, -c:a -acodec, -vf, -af, -filter_complex, -map, -ss, -t, -to, -r, -s, -crf, -preset, -pix_fmt, -v -loglevel]
    does: [{ write: last, existing: true, replaces: -y }]
  # Its hundreds of options stand among the images, and the last word is the one that it makes.
  convert: &image-tool { partial: true, options_end: 0, does: [{ write: last, existing: true, replaces: true }] }
  mogrify: &mogrify { style: single-dash, options: [-path, -format], does: [{ write: all, existing: true, replaces: true, unless: [-path, -format] }] }
  magick:
    <<: *image-tool
    commands: { convert: *image-tool, mogrify: *mogrify, identify: {}, compare: {}, display: {}, animate: {} }
  gcc cc g++ c++ clang clang++ rustc:
    partial: true
    style: single-dash
    options: [-o]
    does: [{ write: -o, existing: true }]
