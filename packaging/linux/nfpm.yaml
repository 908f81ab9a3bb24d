name: sayso
version: ${VERSION}
arch: ${ARCH}
maintainer: ${MAINTAINER}
section: utils
priority: optional
description: |
  Approves or asks about what AI agents do
  Sayso sits in the system tray. AI agents on this computer forward each action
  to it. It approves the kinds that you have switched on, and asks about the
  rest with a notification.
contents:
  - src: dist/stage/linux/bin/*
    dst: /usr/bin/
  - src: dist/stage/linux/share/applications/*
    dst: /usr/share/applications/
  # Not a tree, which would make the .rpm own folders that belong to the icon theme.
  - src: dist/stage/linux/share/icons/hicolor/*/apps/*.png
    dst: /usr/share/icons/hicolor
  - src: dist/stage/linux/share/doc/sayso
    dst: /usr/share/doc/sayso
    type: tree
overrides:
  deb:
    depends:
      - libc6 (>= ${GLIBC})
      - libgl1
      - libx11-6
      - libxcursor1
      - libxi6
      - libxinerama1
      - libxrandr2
      - libxxf86vm1
      - hicolor-icon-theme
  rpm:
    # By library, since Fedora and openSUSE name the packages differently.
    depends:
      - libc.so.6(GLIBC_${GLIBC})(64bit)
      - libGL.so.1()(64bit)
      - libX11.so.6()(64bit)
      - libXcursor.so.1()(64bit)
      - libXi.so.6()(64bit)
      - libXinerama.so.1()(64bit)
      - libXrandr.so.2()(64bit)
      - libXxf86vm.so.1()(64bit)
      - hicolor-icon-theme
rpm:
  # The default is the name of the computer that built it.
  buildhost: localhost
