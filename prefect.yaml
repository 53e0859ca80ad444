# Deployments for a Prefect server, a process work pool named `emolib`, and a worker. With PREFECT_API_URL set:
#   prefect work-pool create emolib --type process && prefect deploy --all && prefect worker start --pool emolib
# `emolib schedule` needs none of this.
name: emolib

build:
  - prefect.deployments.steps.run_shell_script:
      id: workspace
      script: git rev-parse --show-toplevel
      stream_output: false

# Runs work in this workspace itself, not in a copy: its DVC cache and git history are the point.
pull:
  - prefect.deployments.steps.set_working_directory:
      directory: "{{ workspace.stdout }}"

definitions:
  common: &common
    work_pool:
      name: emolib
      job_variables:
        env: {DO_NOT_TRACK: "1", PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY: "false"}
    concurrency_limit: {limit: 1, collision_strategy: CANCEL_NEW}
    parameters: {record: true}

deployments:
  - <<: *common
    name: pipeline
    entrypoint: flows/pipeline.py:pipeline
    parameters: {record: true, gate: true}
    schedules:
      - {cron: "0 3 * * *", timezone: UTC}

  - {<<: *common, name: ingestion, entrypoint: "flows/pipeline.py:ingestion"}
  - {<<: *common, name: preprocessing, entrypoint: "flows/pipeline.py:preprocessing"}
  - {<<: *common, name: lexicons, entrypoint: "flows/pipeline.py:lexicons"}
  - {<<: *common, name: enhancement, entrypoint: "flows/pipeline.py:enhancement"}
  - {<<: *common, name: training, entrypoint: "flows/pipeline.py:training"}
  - {<<: *common, name: reporting, entrypoint: "flows/pipeline.py:reporting"}

  # prefect deployment run score/score -p model=NAME -p file=IN -p output=OUT
  - <<: *common
    name: score
    entrypoint: flows/score.py:score
    parameters: {}
    concurrency_limit: null

  # prefect deployment run score-folder/score-folder -p model=NAME -p folder=IN -p output=OUT
  - <<: *common
    name: score-folder
    entrypoint: flows/score_folder.py:score_folder
    parameters: {}

  - <<: *common
    name: crawl
    entrypoint: flows/crawl.py:crawl
    parameters: {}

  # Crawl, retrain and gate. Give it hashtags or emotions as parameters, then make its schedule active.
  - <<: *common
    name: nightly
    entrypoint: flows/crawl.py:nightly
    parameters: {}
    schedules:
      - {cron: "0 2 * * *", timezone: UTC, active: false}
