# Not build.yml: the Supervisor would take a file of that name for the add-on's build.yaml.
name: Images

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  image:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: aarch64, runner: ubuntu-24.04-arm }
    name: ${{ matrix.arch }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Build
        run: docker buildx build --load --tag batcontrol-edge .
      - name: Check that the image holds no compiler
        run: docker run --rm --entrypoint sh batcontrol-edge -c '! command -v cc && ! command -v npm'
      - name: Start it under its AppArmor profile, with no network
        run: |
          sudo apparmor_parser --replace apparmor.txt
          mkdir "$RUNNER_TEMP/data"
          echo '{}' > "$RUNNER_TEMP/data/options.json"
          docker run --detach --name addon --network none --security-opt apparmor=batcontrol_edge \
            --volume "$RUNNER_TEMP/data:/data" \
            --env SUPERVISOR_TOKEN=stand-in --env SUPERVISOR_URL=http://127.0.0.1:9 --env INGRESS_PEER=127.0.0.2 \
            batcontrol-edge
          for _ in $(seq 60); do
            [ "$(docker inspect --format '{{.State.Health.Status}}' addon)" = healthy ] && exit 0
            sleep 2
          done
          exit 1
      - name: Take the backup's snapshot, and stop
        run: |
          docker exec addon batcontrol-edge snapshot --data /data
          docker stop --timeout 35 addon
          [ "$(docker inspect --format '{{.State.ExitCode}}' addon)" = 0 ]
      - name: Show the log
        if: always()
        run: docker logs addon
