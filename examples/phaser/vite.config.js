// Where carom is linked to its repository, it must use this project's Phaser and not the repository's.
export default { resolve: { dedupe: ['phaser'] } };
