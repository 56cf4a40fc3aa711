# docker build -t sharkcheck .
# docker run --rm --init -v "$PWD:/work" sharkcheck check solution.cpp

FROM debian:12 AS build
COPY . /src
RUN /src/scripts/run --version \
 && apt-get install -y --no-install-recommends dpkg-dev file \
 && cpack --config /src/build/CPackConfig.cmake -B /package

FROM debian:12-slim
COPY --from=build /package/*.deb /tmp/
# The JDK's package needs the folder of manual pages that the slim image leaves out.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install -y --no-install-recommends /tmp/*.deb \
      g++ python3 pypy3 default-jdk-headless nodejs rustc llvm python3-clang \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/*
# Any --user can write here.
ENV LANG=C.UTF-8 SHARKCHECK_CACHE=/tmp/sharkcheck-cache
WORKDIR /work
ENTRYPOINT ["sharkcheck"]
