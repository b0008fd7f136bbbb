"""The run engine. The database owns every decision; the broker only wakes workers.

- `control`: what people do to a run.
- `scheduling`: which job each free slot of a device gets next.
- `jobs`: what a worker does with one lease.
- `batches`: the job that takes a fast device through many cases.
- `attempts`: what both give an adapter, and keep of its answer.
- `outcomes`: recording how a job ended.
- `heartbeat` and `recovery`: noticing a lost or hung worker, and going on.
"""
